#pragma once

#include "controller/config/config.hpp"

namespace gfpulse::motion {

// From an S word to a level of 0 to 127: the duty under the analog model, the pulse density under the other.
class Dose {
 public:
  Dose(const config::LaserKeys& keys, const config::PowerScale& scale);

  // `power` is S times the power override. `speed_ratio` is speed over programmed feed under M4, else 1.
  int level(double power, double speed_ratio) const;

  // The S that the status report shows.
  double scaled_power(double power, double speed_ratio) const;

 private:
  double density_percent(double light_percent) const;

  std::vector<config::DoseCurve::Knot> knots_;
  double corner_exponent_;
  config::PowerScale scale_;
  int highest_;
  int lowest_;
};

}  // namespace gfpulse::motion
