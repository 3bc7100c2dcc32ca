#include "checks/views/straight.hpp"

#include <algorithm>

namespace gfpulse::views {

Straight::Fit Straight::offer(Xy point) {
  constexpr double tolerance_squared = tolerance_mm * tolerance_mm;
  const Xy reach = point - start_;
  if (heading_.squared() == 0) {
    end_ = point;
    if (reach.squared() > tolerance_squared) {
      heading_ = reach * (1 / reach.length());
    }
    return Fit::extends;
  }

  // Only a hop within 60 degrees of the line moves its end, which therefore stays on a sharp corner.
  const Xy line = end_ - start_;
  const Xy hop = point - end_;
  const double forward = hop.dot(line);
  if (4 * forward * std::abs(forward) < hop.squared() * line.squared()) {
    return hop.squared() > tolerance_squared ? Fit::breaks : Fit::wavers;
  }

  const double along = heading_.dot(reach);
  const double across = heading_.cross(reach);
  if (along <= 0 || across < least_slope_ * along || across > most_slope_ * along) {
    return Fit::breaks;
  }
  const double per_along = 1 / along;
  least_slope_ = std::max(least_slope_, (across - tolerance_mm) * per_along);
  most_slope_ = std::min(most_slope_, (across + tolerance_mm) * per_along);
  end_ = point;
  return Fit::extends;
}

}  // namespace gfpulse::views
