#pragma once

#include <limits>

#include "checks/views/plane.hpp"

namespace gfpulse::views {

// Follows a path for as long as one straight line can stand for it, in constant memory.
class Straight {
 public:
  static constexpr double tolerance_mm = 0.05;

  enum class Fit {
    extends,  // The point is the line's new end.
    wavers,   // It is beside or behind the end, too near to tell a corner from a step of the minor axis.
    breaks,   // The path has turned. The line is as it was.
  };

  explicit Straight(Xy start) : start_(start), end_(start) {}

  Fit offer(Xy point);

  Xy start() const { return start_; }
  Xy end() const { return end_; }

 private:
  Xy start_;
  Xy end_;
  Xy heading_;  // A unit vector, fixed once the line is longer than the tolerance.

  // A line from the start passes near every point so far if its slope against the heading is between these.
  double least_slope_ = -std::numeric_limits<double>::infinity();
  double most_slope_ = std::numeric_limits<double>::infinity();
};

}  // namespace gfpulse::views
