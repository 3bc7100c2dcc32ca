#pragma once

#include <algorithm>
#include <vector>

#include "checks/job/judging/speed_gauge.hpp"
#include "checks/job/reading/move.hpp"
#include "checks/setup.hpp"

namespace gfpulse::checks::job {

constexpr double share_of_full(int level) { return static_cast<double>(level) / pulse::full_duty; }

// The level, from 0 to 127, that a move's S commands through the floor, the ceiling and the dose curve.
class LevelScale {
 public:
  explicit LevelScale(const Setup& setup);

  // Under the lowest and the highest power override. `speed_ratio` is M4's: the speed over the feed.
  int lowest(const Move& move, double speed_ratio = 1) const { return level(move, power_.low, speed_ratio); }
  int highest(const Move& move, double speed_ratio = 1) const {
    return level(move, power_.high, speed_ratio);
  }

  // Of an M4 move at any of these speeds, in ticks at full power.
  double least_energy_per_mm(const Move& move, SpeedRange speeds) const;

  int floor(const Move& move) const { return std::min(floor_, level_of(move.scale.ceiling_percent)); }

 private:
  // The dose curve from one knot to the next.
  struct Slope {
    double up_to_light;
    double level_at_no_light;
    double level_per_light;
  };

  static int level_of(double percent) { return static_cast<int>(pulse::full_duty * percent / 100); }
  int level(const Move& move, double power_factor, double speed_ratio) const;

  int floor_;
  double gamma_;
  OverrideRange power_;
  std::vector<Slope> slopes_;  // None if the curve is off.
};

}  // namespace gfpulse::checks::job
