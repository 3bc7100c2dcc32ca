#include "checks/job/judging/level_scale.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace gfpulse::checks::job {
namespace {

constexpr double full_level = pulse::full_duty;

// Single-precision arithmetic may land on the other side of a level's edge.
constexpr double power_doubt = 1e-5;

// The ratio between the speeds at which the energy a millimetre is sampled.
constexpr double speed_rung = 1.04;

}  // namespace

LevelScale::LevelScale(const Setup& setup)
    : floor_(level_of(setup.laser.floor_percent())),
      gamma_(setup.laser.corner_gamma),
      power_{setup.history.power.low * (1 - power_doubt), setup.history.power.high * (1 + power_doubt)} {
  double light = 0;
  double level = 0;
  for (const config::DoseCurve::Knot& knot : setup.laser.curve.knots) {
    const double next_light = knot.light_percent / 100;
    const double next_level = knot.density_percent / 100 * full_level;
    const double slope = (next_level - level) / (next_light - light);
    slopes_.push_back({next_light, level - slope * light, slope});
    light = next_light;
    level = next_level;
  }
  if (!slopes_.empty()) {
    slopes_.push_back({std::numeric_limits<double>::infinity(), level, 0});
  }
}

int LevelScale::level(const Move& move, double power_factor, double speed_ratio) const {
  const config::PowerScale& scale = move.scale;
  const int ceiling = level_of(scale.ceiling_percent);
  const int floor_level = std::min(floor_, ceiling);
  const double power = move.power * power_factor * speed_ratio;
  if (power <= scale.min_s) {
    return floor_level;
  }
  double light = power >= scale.max_s ? 1 : (power - scale.min_s) / (scale.max_s - scale.min_s);
  if (slopes_.empty()) {
    return floor_level + static_cast<int>(light * (ceiling - floor_level));
  }
  if (speed_ratio < 1) {
    light *= gamma_ == 2 ? speed_ratio : std::pow(speed_ratio, gamma_ - 1);
  }
  const Slope& slope =
      *std::ranges::find_if(slopes_, [&](const Slope& each) { return light <= each.up_to_light; });
  const double exact = slope.level_at_no_light + slope.level_per_light * light;
  const int nearest = static_cast<int>(2 * exact + 1) / 2;  // std::lround is a library call.
  return std::clamp(nearest, floor_level, ceiling);
}

// M4 exists to keep this nearly constant, so it is known well even where the speed is not.
double LevelScale::least_energy_per_mm(const Move& move, SpeedRange speeds) const {
  if (speeds.high <= 0) {
    return 0;
  }
  double least = std::numeric_limits<double>::infinity();
  const int floor_level = floor(move);
  for (double upper = speeds.high;;) {
    const double lower = std::max(upper / speed_rung, speeds.low);
    least = std::min(least, lowest(move, lower / move.feed) / upper);
    // Once the floor alone gives as much, no lower speed can give less.
    if (lower == speeds.low || floor_level >= least * lower) {
      return least / full_level;
    }
    upper = lower;
  }
}

}  // namespace gfpulse::checks::job
