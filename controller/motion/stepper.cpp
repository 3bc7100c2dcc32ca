#include "controller/motion/stepper.hpp"

#include <algorithm>
#include <cmath>

namespace gfpulse::motion {
namespace {

constexpr int tick_fraction_bits = 32;

std::int64_t to_fixed(double ticks) {
  constexpr double beyond_any_stretch = 1 << 24;
  return static_cast<std::int64_t>(std::clamp(ticks, 0.0, beyond_any_stretch) * (1LL << tick_fraction_bits));
}

}  // namespace

void Stepper::start_block(Axis axis, std::int64_t steps, double length_mm) {
  plus_ = steps > 0;
  bits_ = pulse::step(axis, plus_);
  steps_ = std::abs(steps);
  done_ = 0;
  step_mm_ = steps == 0 ? 0 : length_mm / static_cast<double>(steps_);
}

void Stepper::start_stretch(const Stretch& stretch, double phase, double hertz) {
  if (done_ == steps_) {
    return;
  }
  from_mm_ = stretch.from_mm;
  if (stretch.acceleration == 0) {
    const double ticks_per_mm = hertz / stretch.from_speed;
    acceleration_ = 0;
    next_ = to_fixed(phase + distance_to_step(done_) * ticks_per_mm);
    interval_ = to_fixed(step_mm_ * ticks_per_mm);
  } else {
    phase_ = phase;
    speed_ = stretch.from_speed / hertz;
    acceleration_ = stretch.acceleration / (hertz * hertz);
  }
}

void Stepper::place(std::span<pulse::Byte> ticks, Ticks first) {
  if (done_ == steps_) {
    return;
  }
  if (acceleration_ == 0) {
    place_cruising(ticks, first);
  } else {
    place_ramping(ticks, first);
  }
}

// Both loops work on locals: a store through a byte pointer could otherwise alias any member.
void Stepper::place_cruising(std::span<pulse::Byte> ticks, Ticks first) {
  const std::int64_t end = static_cast<std::int64_t>(ticks.size()) << tick_fraction_bits;
  const std::int64_t interval = interval_;
  const pulse::Byte bits = bits_;
  std::int64_t time = next_ - (first << tick_fraction_bits);
  std::int64_t left = steps_ - done_;
  for (; time < end && left > 0; time += interval, --left) {
    ticks[static_cast<std::size_t>(time >> tick_fraction_bits)] |= bits;
  }
  next_ = time + (first << tick_fraction_bits);
  done_ = steps_ - left;
}

void Stepper::place_ramping(std::span<pulse::Byte> ticks, Ticks first) {
  const Stepper ramp = *this;
  const auto end = static_cast<double>(first + std::ssize(ticks));
  const double per_acceleration = 1 / ramp.acceleration_;
  std::int64_t step = ramp.done_;
  for (; step < ramp.steps_; ++step) {
    const double distance = std::max(ramp.distance_to_step(step), 0.0);
    const double speed_sq = ramp.speed_ * ramp.speed_ + 2 * ramp.acceleration_ * distance;
    if (speed_sq < 0) {
      break;  // The head stops short of this step.
    }
    const double time = ramp.phase_ + (std::sqrt(speed_sq) - ramp.speed_) * per_acceleration;
    if (time >= end) {
      break;
    }
    ticks[static_cast<std::size_t>(std::max<Ticks>(static_cast<Ticks>(time) - first, 0))] |= ramp.bits_;
  }
  done_ = step;
}

}  // namespace gfpulse::motion
