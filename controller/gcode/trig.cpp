#include "controller/gcode/trig.hpp"

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>

namespace gfpulse::gcode {
namespace {

constexpr double quarter_turn = std::numbers::pi / 2;

// A quarter turn as a sum. The first part has 33 bits, so its multiples are exact.
constexpr double quarter_turn_high = 0x1.921fb544p+0;
constexpr double quarter_turn_low = 0x1.0b4611a626331p-34;

// Taylor series in the square of the argument, highest power first. The first term left out is below 1e-17.
using Series = std::array<double, 9>;

// 1/first! - x^2/(first + 2)! + ...
consteval Series factorial_series(int first) {
  Series series{};
  double term = 1;
  for (std::size_t index = series.size(); index-- > 0; first += 2) {
    series[index] = term;
    term /= -(first + 1) * (first + 2);
  }
  return series;
}

constexpr Series cosine_series = factorial_series(0);
constexpr Series sine_series = factorial_series(1);
constexpr Series arctangent_series{1.0 / 17, -1.0 / 15, 1.0 / 13, -1.0 / 11, 1.0 / 9,
                                   -1.0 / 7, 1.0 / 5,   -1.0 / 3, 1};

double sum_series(const Series& series, double square) {
  double sum = 0;
  for (const double coefficient : series) {
    sum = sum * square + coefficient;
  }
  return sum;
}

// For tangents from 0 to 1. Halving the angle three times brings the tangent below 0.1, where the series is
// quick.
double arctangent(double tangent) {
  for (int halving = 0; halving < 3; ++halving) {
    tangent /= 1 + std::sqrt(1 + tangent * tangent);
  }
  return 8 * tangent * sum_series(arctangent_series, tangent * tangent);
}

}  // namespace

SineCosine sine_cosine(double angle_rad) {
  const auto quarters =
      static_cast<std::int32_t>(angle_rad * (1 / quarter_turn) + std::copysign(0.5, angle_rad));
  const double rest = (angle_rad - quarters * quarter_turn_high) - quarters * quarter_turn_low;
  const double sine = rest * sum_series(sine_series, rest * rest);
  const double cosine = sum_series(cosine_series, rest * rest);
  switch (quarters & 3) {
    case 0:
      return {sine, cosine};
    case 1:
      return {cosine, -sine};
    case 2:
      return {-sine, -cosine};
    default:
      return {-cosine, sine};
  }
}

double angle_of(double x, double y) {
  const double across = std::abs(x);
  const double up = std::abs(y);
  if (across == 0 && up == 0) {
    return 0;
  }
  const double in_quadrant = up <= across ? arctangent(up / across) : quarter_turn - arctangent(across / up);
  const double in_half = x < 0 ? std::numbers::pi - in_quadrant : in_quadrant;
  return y < 0 ? -in_half : in_half;
}

}  // namespace gfpulse::gcode
