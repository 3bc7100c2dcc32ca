#pragma once

#include <cstdint>
#include <span>

#include "sink/pulse/axes.hpp"

// A byte of the pulse stream is one tick of steps and FIRE or, with the top bit set, a duty that takes no
// time.
namespace gfpulse::pulse {

using Byte = std::uint8_t;
using Bytes = std::span<const Byte>;

inline constexpr Byte dark = 0x00;
inline constexpr Byte fire_bit = 0x10;
inline constexpr Byte power_bit = 0x80;
inline constexpr PerAxis<Byte> step_bits{0x01, 0x04, 0x20};
inline constexpr PerAxis<Byte> direction_bits{0x02, 0x08, 0x40};
inline constexpr Byte any_step = 0x25;
inline constexpr int full_duty = 127;

// X is wired the other way round: its direction bit means minus.
inline constexpr PerAxis<bool> direction_bit_is_plus{false, true, true};

constexpr Byte power(int duty) { return static_cast<Byte>(power_bit | duty); }

constexpr Byte step(Axis axis, bool plus) {
  return step_bits[axis] | (plus == direction_bit_is_plus[axis] ? direction_bits[axis] : dark);
}

constexpr bool is_power(Byte byte) { return (byte & power_bit) != 0; }
constexpr int duty_of(Byte power_byte) { return power_byte & full_duty; }
constexpr bool fires(Byte byte) { return (byte & (power_bit | fire_bit)) == fire_bit; }
constexpr bool steps(Byte byte) { return !is_power(byte) && (byte & any_step) != 0; }

// -1, 0 or +1.
constexpr int motion_of(Byte byte, Axis axis) {
  if ((byte & (power_bit | step_bits[axis])) != step_bits[axis]) {
    return 0;
  }
  return ((byte & direction_bits[axis]) != 0) == direction_bit_is_plus[axis] ? 1 : -1;
}

}  // namespace gfpulse::pulse
