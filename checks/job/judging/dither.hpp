#pragma once

#include <algorithm>
#include <cstdint>

#include "checks/setup.hpp"

namespace gfpulse::checks::job {

// The density model's rhythm, in ticks of the stream.
struct Dither {
  explicit Dither(const Setup& setup)
      : on(setup.laser.model == config::PowerModel::density),
        period(in_stream_ticks(setup, setup.laser.pulse_ticks)),
        shortest_pulse(std::min(in_stream_ticks(setup, setup.laser.pulse_min_ticks), period)) {}

  bool on;
  Ticks period;
  Ticks shortest_pulse;

 private:
  static Ticks in_stream_ticks(const Setup& setup, int factory_ticks) {
    const std::int64_t factory = config::factory_tick_rate.hertz;
    return std::max<Ticks>((factory_ticks * setup.mechanics.tick_rate.hertz + factory / 2) / factory, 1);
  }
};

}  // namespace gfpulse::checks::job
