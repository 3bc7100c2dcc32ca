#pragma once

#include <cmath>

#include "sink/pulse/axes.hpp"

// Lengths by sqrt, which every platform rounds alike. std::hypot does not.
namespace gfpulse::gcode {

inline double norm(double a, double b) { return std::sqrt(a * a + b * b); }

inline double distance(const Point& from, const Point& to) {
  double squares = 0;
  for (const Axis axis : all_axes) {
    squares += (to[axis] - from[axis]) * (to[axis] - from[axis]);
  }
  return std::sqrt(squares);
}

}  // namespace gfpulse::gcode
