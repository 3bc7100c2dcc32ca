#pragma once

#include <cmath>

#include "checks/setup.hpp"

namespace gfpulse::views {

// A point or a displacement on the bed, in millimetres.
struct Xy {
  double x = 0;
  double y = 0;

  constexpr Xy operator+(Xy other) const { return {x + other.x, y + other.y}; }
  constexpr Xy operator-(Xy other) const { return {x - other.x, y - other.y}; }
  constexpr Xy operator*(double factor) const { return {x * factor, y * factor}; }
  constexpr double dot(Xy other) const { return x * other.x + y * other.y; }
  constexpr double cross(Xy other) const { return x * other.y - y * other.x; }
  constexpr double squared() const { return dot(*this); }
  double length() const { return std::sqrt(squared()); }
};

// Setup::position_mm() for X and Y alone, and without a division.
class Plane {
 public:
  explicit Plane(const checks::Setup& setup)
      : start_{setup.start_mm[x_axis], setup.start_mm[y_axis]},
        step_mm_(1 / setup.mechanics.steps_per_mm(x_axis)) {}

  Xy at(const Steps& moved) const {
    return start_ + Xy{static_cast<double>(moved[x_axis]), static_cast<double>(moved[y_axis])} * step_mm_;
  }

  double step_mm() const { return step_mm_; }

 private:
  Xy start_;
  double step_mm_;
};

}  // namespace gfpulse::views
