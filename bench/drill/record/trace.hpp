#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "checks/setup.hpp"
#include "sink/pulse/byte.hpp"

namespace gfpulse::drill {

// The ticks from one step up to the next, all spent at one place.
struct Stand {
  Ticks first_tick = 0;
  Ticks ticks = 0;
  Ticks fire_ticks = 0;
  Ticks first_fire = 0;  // These four only if there is FIRE.
  Ticks last_fire = 0;
  std::uint8_t lowest_duty = pulse::full_duty;
  std::uint8_t highest_duty = 0;
  pulse::Byte step = pulse::dark;  // The byte that led here. A stand that opens a section has none.
  PerAxis<std::int32_t> moved{};   // From the first byte of the process.
};

// A stream as the places where the head stood, decoded as it grows.
class Trace {
 public:
  // `stream` is the same as last time, or longer.
  void catch_up(pulse::Bytes stream);

  // Starts a new stand at the end, and returns its index.
  std::size_t cut();

  std::span<const Stand> stands() const { return stands_; }

 private:
  std::vector<Stand> stands_{Stand{}};
  std::size_t decoded_ = 0;
  std::uint8_t duty_ = pulse::full_duty;
};

// The part of a stream that a condition looks at.
struct View {
  const checks::Setup& setup;
  std::span<const Stand> stands;  // Never empty.
};

}  // namespace gfpulse::drill
