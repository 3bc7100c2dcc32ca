#include "controller/motion/dose.hpp"

#include <algorithm>
#include <cmath>

#include "sink/pulse/byte.hpp"

namespace gfpulse::motion {
namespace {

int level_of_percent(double percent) { return static_cast<int>(pulse::full_duty * percent / 100); }

// base^exponent for an exponent above -1, from square roots alone: the pow of two libraries may differ.
double portable_pow(double base, double exponent) {
  constexpr int fraction_bits = 20;
  double result = 1;
  if (exponent < 0) {
    result /= base;
    exponent += 1;
  }
  for (int bit = 0; bit <= fraction_bits && exponent > 0; ++bit) {
    while (exponent >= 1) {
      result *= base;
      exponent -= 1;
    }
    base = std::sqrt(base);
    exponent *= 2;
  }
  return result;
}

}  // namespace

Dose::Dose(const config::LaserKeys& keys, const config::PowerScale& scale)
    : knots_(keys.curve.knots),
      corner_exponent_(keys.corner_gamma - 1),
      scale_(scale),
      highest_(level_of_percent(scale.ceiling_percent)),
      lowest_(std::min(level_of_percent(keys.floor_percent()), highest_)) {}

double Dose::scaled_power(double power, double speed_ratio) const {
  return std::min(power * speed_ratio, scale_.max_s);
}

int Dose::level(double power, double speed_ratio) const {
  const double scaled = scaled_power(power, speed_ratio);
  if (scaled <= 0) {
    return 0;
  }
  const double above_min = scaled - scale_.min_s;
  if (above_min <= 0) {
    return lowest_;
  }
  const double span = scale_.max_s - scale_.min_s;
  if (knots_.empty()) {
    return lowest_ + static_cast<int>(above_min * (highest_ - lowest_) / span);
  }
  const double corner = speed_ratio < 1 ? portable_pow(speed_ratio, corner_exponent_) : 1;
  const double density = density_percent(100 * above_min / span * corner);
  return std::clamp(static_cast<int>(std::lround(pulse::full_duty * density / 100)), lowest_, highest_);
}

double Dose::density_percent(double light_percent) const {
  config::DoseCurve::Knot below{0, 0};
  for (const auto& above : knots_) {
    if (light_percent <= above.light_percent) {
      const double share =
          (light_percent - below.light_percent) / (above.light_percent - below.light_percent);
      return below.density_percent + share * (above.density_percent - below.density_percent);
    }
    below = above;
  }
  return below.density_percent;
}

}  // namespace gfpulse::motion
