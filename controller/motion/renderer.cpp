#include "controller/motion/renderer.hpp"

#include <algorithm>

namespace gfpulse::motion {

Renderer::Halt Renderer::render(Ticks until) {
  follow_exit_speed();
  for (;;) {
    if (ticks_done_ < ticks_) {
      if (!push_ticks(until - queue_.ticks.pushed())) {
        return Halt::caught_up;
      }
    } else if (block_complete()) {
      finish_block();
      return at_rest() ? Halt::at_rest : Halt::block_done;
    } else if (at_rest()) {
      return Halt::at_rest;
    } else if (in_block_) {
      start_stretch(plan_next_stretch(goal_, stretch_), end_phase_);
    } else {
      start_block();
    }
  }
}

Goal Renderer::goal() const {
  const Block& block = planner_.front();
  return {.length_mm = block.length_mm,
          .acceleration = block.acceleration,
          .cruise_speed = braking_ ? 0 : block.cruise_speed(planner_.overrides()),
          .exit_sq = braking_ ? 0 : planner_.front_exit_sq()};
}

void Renderer::start_block() {
  const Block& block = planner_.front();
  for (const Axis axis : all_axes) {
    steppers_[axis].start_block(axis, block.target[axis] - block.start[axis], block.length_mm);
  }
  in_block_ = true;
  goal_ = goal();
  beam_.expect_new_level();
  // From rest the clock starts afresh, so a move's steps do not depend on the moves before it.
  start_stretch(plan_stretch(goal_, 0, stretch_.to_speed), stretch_.to_speed == 0 ? 0 : end_phase_);
}

void Renderer::finish_block() {
  position_ = produced_position();
  in_block_ = false;
  planner_.pop();
  if (planner_.empty()) {
    stretch_.to_speed = 0;  // Rounding may have left a trace.
  }
}

void Renderer::start_stretch(const Stretch& stretch, double phase) {
  stretch_ = stretch;
  phase_ = phase;
  ticks_done_ = 0;
  time_stretch();
  for (Stepper& stepper : steppers_) {
    stepper.start_stretch(stretch_, phase_, hertz());
  }
}

void Renderer::time_stretch() {
  const double end = phase_ + stretch_.seconds * hertz();
  const double rounded_up = end + 0.5;
  ticks_ = std::max(static_cast<Ticks>(rounded_up), ticks_done_);
  end_phase_ = end - static_cast<double>(ticks_);
}

void Renderer::replan_from_here() {
  if (!in_block_) {
    return;
  }
  goal_ = goal();
  if (ticks_done_ == ticks_) {
    stretch_.brakes_next = false;
    return;
  }
  const double elapsed = std::max(seconds_at(static_cast<double>(ticks_done_)), 0.0);
  const double phase = ticks_done_ == 0 ? std::max(phase_, 0.0) : 0;
  start_stretch(plan_stretch(goal_, stretch_.distance_at(elapsed), speed()), phase);
}

// A new block can let this one end faster. Unless braking has begun the stretch keeps its start and only ends
// later, so that no step moves with the time at which a line arrived.
void Renderer::follow_exit_speed() {
  if (!in_block_ || braking_ || planner_.front_exit_sq() == goal_.exit_sq) {
    return;
  }
  goal_ = goal();
  const Stretch longer = plan_stretch(goal_, stretch_.from_mm, stretch_.from_speed);
  if (ticks_done_ < ticks_ && longer.acceleration == stretch_.acceleration &&
      longer.to_mm >= stretch_.to_mm) {
    stretch_ = longer;
    time_stretch();
  } else {
    replan_from_here();
  }
}

void Renderer::set_braking(bool braking) {
  braking_ = braking;
  replan_from_here();
}

void Renderer::overrides_changed() {
  beam_.expect_new_level();
  if (in_block_ && goal().cruise_speed == goal_.cruise_speed && goal().exit_sq >= goal_.exit_sq) {
    return;  // A power override moves no step.
  }
  replan_from_here();
}

void Renderer::reset(const Steps& position) {
  position_ = position;
  in_block_ = false;
  stretch_ = {};
  ticks_ = 0;
  ticks_done_ = 0;
}

bool Renderer::push_ticks(Ticks most) {
  // Each tick may need a duty mark, and a few more are kept for the permit and the ends of the run.
  constexpr std::int64_t spare_marks = 8;
  const std::span<pulse::Byte> room = queue_.ticks.writable();
  const Ticks count = std::min(
      {most, ticks_ - ticks_done_, static_cast<Ticks>(room.size()), queue_.marks.room() - spare_marks});
  if (count <= 0) {
    return false;
  }
  const auto ticks = room.first(static_cast<std::size_t>(count));
  paint(ticks);
  for (Stepper& stepper : steppers_) {
    stepper.place(ticks, ticks_done_);
  }
  queue_.ticks.push(count);
  ticks_done_ += count;
  return true;
}

void Renderer::paint(std::span<pulse::Byte> ticks) {
  const double block_power = power();
  if (block_power == 0) {
    beam_.paint_dark(ticks);
  } else if (stretch_.acceleration == 0 || !planner_.front().power_follows_speed) {
    beam_.paint(ticks,
                [level = dose_.level(block_power, speed_ratio(stretch_.from_speed))](int) { return level; });
  } else {
    beam_.paint(ticks, [&](int offset) {
      const double middle = static_cast<double>(ticks_done_ + offset) + 0.5;
      return dose_.level(block_power, speed_ratio(stretch_.speed_at(seconds_at(middle))));
    });
  }
}

double Renderer::power() const {
  return beam_.permitted() ? planner_.front().power * (planner_.overrides().power / 100.0) : 0;
}

double Renderer::speed_ratio(double speed) const {
  const Block& block = planner_.front();
  return block.power_follows_speed ? speed / block.feed : 1;
}

Steps Renderer::produced_position() const {
  if (!in_block_) {
    return position_;
  }
  Steps position = planner_.front().target;
  for (const Axis axis : all_axes) {
    position[axis] -= steppers_[axis].steps_to_go();
  }
  return position;
}

double Renderer::speed() const {
  if (ticks_done_ == ticks_) {
    return stretch_.to_speed;
  }
  return std::max(stretch_.speed_at(std::max(seconds_at(static_cast<double>(ticks_done_)), 0.0)), 0.0);
}

double Renderer::scaled_power() const {
  return in_block_ && !at_rest() ? dose_.scaled_power(power(), speed_ratio(speed())) : 0;
}

}  // namespace gfpulse::motion
