#include "controller/motion/profile.hpp"

#include <algorithm>
#include <cmath>

namespace gfpulse::motion {
namespace {

// Squared speeds closer than this are equal: it covers the rounding of the planner's integers.
constexpr double same_speed_sq = 4e-9;

Stretch ramp(double from_mm, double from_speed, double acceleration, double to_mm, double to_speed) {
  return {.from_mm = from_mm,
          .from_speed = from_speed,
          .acceleration = acceleration,
          .to_mm = to_mm,
          .to_speed = to_speed,
          .seconds = std::max((to_speed - from_speed) / acceleration, 0.0)};
}

// After a hold or a lower override the block may be too short to come down to its exit speed.
Stretch brake_to_end(const Goal& goal, double from_mm, double speed) {
  const double lowest_sq = speed * speed - 2 * goal.acceleration * (goal.length_mm - from_mm);
  const double exit_sq = lowest_sq > goal.exit_sq + same_speed_sq ? lowest_sq : goal.exit_sq;
  return ramp(from_mm, speed, -goal.acceleration, goal.length_mm, std::sqrt(exit_sq));
}

Stretch accelerate(const Goal& goal, double from_mm, double speed) {
  const double speed_sq = speed * speed;
  const double cruise_sq = goal.cruise_speed * goal.cruise_speed;
  const double highest_sq = speed_sq + 2 * goal.acceleration * (goal.length_mm - from_mm);
  if (highest_sq <= goal.exit_sq) {
    return ramp(from_mm, speed, goal.acceleration, goal.length_mm, std::sqrt(highest_sq));
  }
  const double peak_sq = std::min(cruise_sq, (highest_sq + goal.exit_sq) / 2);
  const double to_mm = std::min(from_mm + (peak_sq - speed_sq) / (2 * goal.acceleration), goal.length_mm);
  Stretch stretch = ramp(from_mm, speed, goal.acceleration, to_mm, std::sqrt(peak_sq));
  stretch.brakes_next = peak_sq < cruise_sq;
  return stretch;
}

Stretch cruise(const Goal& goal, double from_mm) {
  const double speed = goal.cruise_speed;
  const double excess_sq = speed * speed - goal.exit_sq;
  const double braking_mm = excess_sq > same_speed_sq ? excess_sq / (2 * goal.acceleration) : 0;
  const double braking_point = std::max(goal.length_mm - braking_mm, from_mm);
  const double to_mm = std::min(braking_point, from_mm + speed * longest_cruise_s);
  return {.from_mm = from_mm,
          .from_speed = speed,
          .to_mm = to_mm,
          .to_speed = speed,
          .seconds = (to_mm - from_mm) / speed,
          .brakes_next = to_mm == braking_point};
}

}  // namespace

Stretch plan_stretch(const Goal& goal, double from_mm, double speed) {
  const double speed_sq = speed * speed;
  const double cruise_sq = goal.cruise_speed * goal.cruise_speed;
  if (speed_sq - goal.exit_sq >= 2 * goal.acceleration * (goal.length_mm - from_mm)) {
    return brake_to_end(goal, from_mm, speed);
  }
  if (goal.cruise_speed == 0 || speed_sq > cruise_sq + same_speed_sq) {
    const double to_mm = std::min(from_mm + (speed_sq - cruise_sq) / (2 * goal.acceleration), goal.length_mm);
    return ramp(from_mm, speed, -goal.acceleration, to_mm, goal.cruise_speed);
  }
  return speed_sq < cruise_sq - same_speed_sq ? accelerate(goal, from_mm, speed) : cruise(goal, from_mm);
}

Stretch plan_next_stretch(const Goal& goal, const Stretch& last) {
  return last.brakes_next ? brake_to_end(goal, last.to_mm, last.to_speed)
                          : plan_stretch(goal, last.to_mm, last.to_speed);
}

}  // namespace gfpulse::motion
