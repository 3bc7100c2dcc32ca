#pragma once

// The switches as one integer, whose bit n is the input device's switch code n.
namespace gfpulse::sink {

inline constexpr unsigned button_down_bit = 1U << 2;
inline constexpr unsigned lid_closed_bit = 1U << 3;
inline constexpr unsigned interlock_open_bit = 1U << 5;

}  // namespace gfpulse::sink
