#pragma once

namespace gfpulse::motion {

// What the speed along a block is to do. A hold is a cruise and an exit of zero.
struct Goal {
  double length_mm;
  double acceleration;
  double cruise_speed;
  double exit_sq;
};

// A part of a block with constant acceleration. Distances are from the block's start; speeds are in mm/s.
struct Stretch {
  double from_mm = 0;
  double from_speed = 0;
  double acceleration = 0;
  double to_mm = 0;
  double to_speed = 0;
  double seconds = 0;
  bool brakes_next = false;  // It ends where braking for the exit must begin.

  double speed_at(double elapsed_s) const { return from_speed + acceleration * elapsed_s; }
  double distance_at(double elapsed_s) const {
    return from_mm + (from_speed + 0.5 * acceleration * elapsed_s) * elapsed_s;
  }
};

// A longer cruise is cut into stretches of this length, so that rounding in a step interval cannot add up.
inline constexpr double longest_cruise_s = 4;

// The stretch of the trapezoid that starts at `from_mm` and `speed`.
Stretch plan_stretch(const Goal& goal, double from_mm, double speed);

// The stretch that follows `last`.
Stretch plan_next_stretch(const Goal& goal, const Stretch& last);

}  // namespace gfpulse::motion
