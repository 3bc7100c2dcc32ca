#pragma once

#include <optional>
#include <string_view>

#include "checks/job/history.hpp"
#include "checks/result.hpp"
#include "controller/config/config.hpp"

namespace gfpulse::checks {

// What a stream is judged against. The defaults describe a stock machine.
struct Setup {
  config::Mechanics mechanics;
  config::LaserKeys laser;
  config::PowerScale scale;
  config::LensKeys lens;
  double tray_offset_mm = config::stock_tray_offset_mm;

  // Without a job, FIRE may wait for a step as long as a cut at this feed would.
  double lowest_feed_mm_min = 20;

  // The factory service wrote the stream, so a Grbl controller's habits and limits do not bind it.
  bool factory = false;

  std::optional<std::string_view> job;  // G-code. The text must outlive the judge.
  Point start_mm{};                     // Where the head stands at the first byte.
  History history;
  bool strict = false;  // A warning about the job is a failure.

  static Setup of(const config::Config& config) {
    return {.mechanics = {.microsteps = config.microsteps},
            .laser = config.laser,
            .lens = config.lens,
            .tray_offset_mm = config.tray_offset_mm};
  }

  // `moved` counts from the first byte.
  Point position_mm(const Steps& moved) const {
    Point position = mechanics.to_mm(moved);
    for (const Axis axis : all_axes) {
      position[axis] += start_mm[axis];
    }
    return position;
  }

  StreamPlace place(std::int64_t offset, Ticks tick, const Steps& moved) const {
    const double seconds = static_cast<double>(tick) / static_cast<double>(mechanics.tick_rate.hertz);
    return {offset, tick, seconds, position_mm(moved)};
  }
};

}  // namespace gfpulse::checks
