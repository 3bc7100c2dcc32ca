#pragma once

#include <cstdint>

#include "sink/pulse/time.hpp"

namespace gfpulse::sink {

// The timer that raises a run's ticks: at one rate, a little off, until the stop ramp slows it.
class PlayClock {
 public:
  PlayClock() = default;
  PlayClock(Instant start, std::int64_t hertz, std::int64_t error_ppm);

  // How many ticks it has raised by `now`, which must not be past `next_change`; and when it raises one.
  [[nodiscard]] Ticks ticks_by(Instant now) const;
  [[nodiscard]] Instant time_of(Ticks tick) const;

  // A second call changes nothing.
  void start_ramp(Instant now, std::int64_t ramp_rate);
  [[nodiscard]] Instant next_change() const { return next_change_; }
  // Takes the ramp's step at `next_change`. False if that was its end.
  bool slow_down();

 private:
  [[nodiscard]] Duration own_time(Instant now) const;

  Instant since_;
  TickRate rate_{1};
  std::int64_t error_ppm_ = 0;
  Ticks ticks_before_ = 0;
  Duration head_start_{};  // The part of a tick that had passed at `since_`.
  Instant next_change_ = never;
  std::int64_t hertz_per_step_ = 0;
};

}  // namespace gfpulse::sink
