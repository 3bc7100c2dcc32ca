#pragma once

#include <chrono>
#include <cstdint>

namespace gfpulse {

// CLOCK_MONOTONIC on a host and a plain number in the simulator. State machines take it as an argument.
using Duration = std::chrono::nanoseconds;
using Instant = std::chrono::time_point<std::chrono::steady_clock, Duration>;
inline constexpr Instant never = Instant::max();

using Ticks = std::int64_t;

constexpr Duration from_seconds(double seconds) {
  return std::chrono::duration_cast<Duration>(std::chrono::duration<double>(seconds));
}

constexpr double to_seconds(Duration duration) { return std::chrono::duration<double>(duration).count(); }

// Exact conversion between ticks and time: ticks_in(time_of(n)) is n. Whole seconds are split off first,
// because nanoseconds times hertz overflows within a day.
struct TickRate {
  std::int64_t hertz;

  constexpr Ticks ticks_in(Duration duration) const {
    const auto seconds = std::chrono::floor<std::chrono::seconds>(duration);
    return seconds.count() * hertz + (duration - seconds).count() * hertz / std::nano::den;
  }

  constexpr Duration time_of(Ticks ticks) const {
    const std::int64_t rest = ticks % hertz * std::nano::den;
    return std::chrono::seconds(ticks / hertz) + Duration((rest + (rest > 0 ? hertz - 1 : 0)) / hertz);
  }
};

}  // namespace gfpulse
