#include "bench/speed/steps.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "controller/config/mechanics.hpp"

namespace gfpulse::speed {
namespace {

constexpr config::Mechanics stock;
constexpr double steps_per_mm = stock.steps_per_mm(x_axis);
constexpr double x_acceleration = stock.acceleration_mm_s2[x_axis];

double seconds_between(Ticks from, Ticks to) {
  return static_cast<double>(to - from) / static_cast<double>(stock.tick_rate.hertz);
}

double ramp_mm(double feed_mm_s) { return feed_mm_s * feed_mm_s / (2 * x_acceleration); }

}  // namespace

std::vector<Ticks> step_ticks(pulse::Bytes stream, Axis axis) {
  std::vector<Ticks> steps;
  Ticks tick = 0;
  for (const pulse::Byte byte : stream) {
    if (pulse::motion_of(byte, axis) != 0) {
      steps.push_back(tick);
    }
    tick += pulse::is_power(byte) ? 0 : 1;
  }
  return steps;
}

double length_mm(StepTicks steps) { return static_cast<double>(steps.size()) / steps_per_mm; }

StepTicks between_mm(StepTicks steps, double from_mm, double to_mm) {
  if (from_mm < 0 || to_mm <= from_mm || to_mm > length_mm(steps)) {
    throw std::runtime_error("the stream has fewer steps than its job");
  }
  return steps.subspan(static_cast<std::size_t>(from_mm * steps_per_mm),
                       static_cast<std::size_t>((to_mm - from_mm) * steps_per_mm));
}

double mean_speed_mm_s(StepTicks steps) {
  return length_mm(steps.subspan(1)) / seconds_between(steps.front(), steps.back());
}

Ticks jitter(StepTicks steps) {
  std::vector<Ticks> intervals(steps.size());
  std::adjacent_difference(steps.begin(), steps.end(), intervals.begin());
  const auto [least, most] = std::ranges::minmax(StepTicks(intervals).subspan(1));
  return most - least;
}

double trapezoid_error(StepTicks steps, double feed_mm_s) {
  // Both time and distance count from the middle of the move, about which it is symmetric.
  const double cruise_s = (length_mm(steps) / 2 - ramp_mm(feed_mm_s)) / feed_mm_s;
  const auto ideal_mm = [&](double seconds) {
    const double braking_s = std::clamp(std::abs(seconds) - cruise_s, 0.0, feed_mm_s / x_acceleration);
    const double moving_s = std::min(std::abs(seconds), cruise_s) + braking_s;
    return std::copysign(feed_mm_s * moving_s - x_acceleration * braking_s * braking_s / 2, seconds);
  };
  const double middle = static_cast<double>(steps.size() - 1) / 2;
  const Ticks twice_middle_tick = steps[steps.size() / 2] + steps[(steps.size() - 1) / 2];
  double worst = 0;
  for (std::size_t index = 0; index < steps.size(); ++index) {
    const double ideal = ideal_mm(seconds_between(twice_middle_tick, 2 * steps[index]) / 2) * steps_per_mm;
    worst = std::max(worst, std::abs(ideal - (static_cast<double>(index) - middle)));
  }
  return worst + 0.5;
}

Duration braking_start(StepTicks steps, double feed_mm_s) {
  const double end_mm = length_mm(steps);
  return stock.tick_rate.time_of(between_mm(steps, end_mm - ramp_mm(feed_mm_s), end_mm).front());
}

}  // namespace gfpulse::speed
