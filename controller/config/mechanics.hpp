#pragma once

#include "sink/pulse/axes.hpp"
#include "sink/pulse/time.hpp"

namespace gfpulse::config {

// The factory's tick at 8 microsteps. Pulse widths in the configuration are counted in these.
inline constexpr TickRate factory_tick_rate{28160};
inline constexpr double full_step_mm = 0.15;
inline constexpr double lens_half_steps_per_mm = 2.922;
inline constexpr double stock_tray_offset_mm = 34.29;

// What the machine can do. The values given here are those of a stock machine.
struct Mechanics {
  int microsteps = 32;
  TickRate tick_rate{factory_tick_rate.hertz * microsteps / 8};
  PerAxis<double> max_rate_mm_min{12000, 12000, 300};
  PerAxis<double> acceleration_mm_s2{700, 590, 50};
  PerAxis<double> travel_mm{495, 279, 12.32};
  double junction_deviation_mm = 0.01;
  double arc_tolerance_mm = 0.002;

  constexpr double steps_per_mm(Axis axis) const {
    return axis == z_axis ? lens_half_steps_per_mm : microsteps / full_step_mm;
  }

  // The nearest step; halves go away from zero.
  constexpr Steps to_steps(const Point& point) const {
    Steps steps{};
    for (const Axis axis : all_axes) {
      const double exact = point[axis] * steps_per_mm(axis);
      steps[axis] = static_cast<std::int64_t>(exact + (exact < 0 ? -0.5 : 0.5));
    }
    return steps;
  }

  constexpr Point to_mm(const Steps& steps) const {
    Point point{};
    for (const Axis axis : all_axes) {
      point[axis] = static_cast<double>(steps[axis]) / steps_per_mm(axis);
    }
    return point;
  }
};

// The ends of the S scale and the top of the duty scale: $31, $30 and $36.
struct PowerScale {
  double min_s = 0;
  double max_s = 1000;
  double ceiling_percent = 100;
};

}  // namespace gfpulse::config
