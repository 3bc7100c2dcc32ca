#include "checks/job/reading/move_maker.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

namespace gfpulse::checks::job {
namespace {

// Another controller may round an end point to the next step, and steps lie up to one off the ideal line.
// The lens's steps are so coarse that all round alike, and one stray step is a fault.
constexpr Point line_reach{2, 2, 0.9};

constexpr double seconds_per_minute = 60;

double rest_to_rest_s(double distance, double speed, double acceleration) {
  const bool reaches_speed = speed * speed < distance * acceleration;
  return reaches_speed ? distance / speed + speed / acceleration : 2 * std::sqrt(distance / acceleration);
}

OverrideRange speed_override(const History& history, gcode::Travel::Kind kind) {
  if (kind == gcode::Travel::Kind::jog) {
    return {};
  }
  return kind == gcode::Travel::Kind::rapid ? history.rapid : history.feed;
}

}  // namespace

void MoveMaker::stand_at(const Point& position, const Steps& head) {
  position_ = position;
  head_ = head;
  origin_ = steps_from(head, settings_.mechanics.to_steps(position));
  stopped_ = true;
}

bool MoveMaker::make(const text::Line& line, const Point& target, const gcode::Travel& travel, Shape shape,
                     Move& move) {
  const Point start = std::exchange(position_, target);
  const Steps to = steps_from(origin_, settings_.mechanics.to_steps(target));
  const bool crosses_bed = to[x_axis] != head_[x_axis] || to[y_axis] != head_[y_axis];
  if (!crosses_bed && to[z_axis] == head_[z_axis]) {
    stepless_travel_ |= start != target;
    if (travel.fires()) {
      note_stepless_cut(start, target, travel);
    } else {
      note_stop();
    }
    return false;
  }
  move.line = line_ = line;
  move.from = std::exchange(head_, to);
  move.to = to;
  move.reach = reach_of(shape);
  move.after_stop = std::exchange(stopped_, false);
  move.after_stepless_travel = std::exchange(stepless_travel_, false);
  move.power = travel.fires() && crosses_bed ? travel.power : 0;
  move.dynamic = travel.laser == gcode::Laser::dynamic;
  move.scale = settings_.scale;
  move.stepless_cuts = std::exchange(stepless_cuts_, std::nullopt);
  count_steps(move);
  measure(move);
  limit_speed(move, travel);
  return true;
}

void MoveMaker::note_stepless_cut(const Point& from, const Point& to, const gcode::Travel& travel) {
  const auto may_step = [&](Axis axis) {
    const auto is_near_edge = [&](const Point& end) {
      return std::abs(exact_steps(end)[axis] - static_cast<double>(head_[axis])) >=
             0.5 - rounding_doubt_steps;
    };
    return from[axis] != to[axis] && (is_near_edge(from) || is_near_edge(to));
  };
  if (!may_step(x_axis) && !may_step(y_axis)) {
    return;
  }
  const SteplessCuts earlier = stepless_cuts_.value_or(SteplessCuts{travel.power, travel.power});
  stepless_cuts_ = {.lowest_power = std::min(earlier.lowest_power, travel.power),
                    .highest_power = std::max(earlier.highest_power, travel.power),
                    .feed = travel.feed_mm_min / seconds_per_minute /
                            static_cast<double>(settings_.mechanics.tick_rate.hertz),
                    .dynamic = travel.laser == gcode::Laser::dynamic};
}

Point MoveMaker::reach_of(Shape shape) const {
  if (shape == Shape::line) {
    return line_reach;
  }
  // Other chords end elsewhere on the arc, and on a helix at another height.
  const double sag = settings_.mechanics.arc_tolerance_mm * settings_.mechanics.steps_per_mm(x_axis);
  return {line_reach[x_axis] + sag, line_reach[y_axis] + sag, line_reach[z_axis] + 1};
}

void MoveMaker::count_steps(Move& move) {
  const Steps span = steps_from(move.from, move.to);
  int axes = 0;
  move.major = x_axis;
  move.odometer_from = step_count(total_steps_);
  move.odometer_to = move.odometer_from + step_count(span);
  for (const Axis axis : all_axes) {
    total_steps_[axis] += std::abs(span[axis]);
    axes += span[axis] != 0 ? 1 : 0;
    move.major = std::abs(span[axis]) > std::abs(span[move.major]) ? axis : move.major;
  }
  move.seam_steps = std::max(axes, std::exchange(moving_axes_, axes));
}

void MoveMaker::measure(Move& move) {
  const Steps span = steps_from(move.from, move.to);
  const Point span_mm = settings_.mechanics.to_mm(span);
  move.length_mm = length_of(span_mm);
  move.step_mm = move.length_mm / static_cast<double>(std::abs(span[move.major]));

  const auto steps_sq =
      static_cast<double>(std::inner_product(span.begin(), span.end(), span.begin(), std::int64_t{0}));
  double cosine = 0;
  for (const Axis axis : all_axes) {
    move.share_per_step[axis] = static_cast<double>(span[axis]) / steps_sq;
    const double heading = span_mm[axis] / move.length_mm;
    cosine += heading * std::exchange(heading_[axis], heading);
  }
  move.turn = cosine > 0 ? std::sqrt(std::max(1 - cosine * cosine, 0.0)) : 1;
}

void MoveMaker::limit_speed(Move& move, const gcode::Travel& travel) const {
  const config::Mechanics& mechanics = settings_.mechanics;
  const auto hertz = static_cast<double>(mechanics.tick_rate.hertz);
  double rate = std::numeric_limits<double>::infinity();
  double acceleration = rate;
  for (const Axis axis : all_axes) {
    if (const double share = std::abs(heading_[axis]); share > 0) {
      const double step_a_tick = hertz / mechanics.steps_per_mm(axis);
      rate =
          std::min(rate, std::min(mechanics.max_rate_mm_min[axis] / seconds_per_minute, step_a_tick) / share);
      acceleration = std::min(acceleration, mechanics.acceleration_mm_s2[axis] / share);
    }
  }
  const double feed =
      travel.kind == gcode::Travel::Kind::rapid ? rate : travel.feed_mm_min / seconds_per_minute;
  const OverrideRange range = speed_override(history_, travel.kind);
  move.feed = feed / hertz;
  move.top_speed = std::min(feed * range.high, rate) / hertz;
  move.acceleration = acceleration / (hertz * hertz);
  move.step_ticks = hertz * rest_to_rest_s(move.step_mm, std::min(feed * range.low, rate), acceleration);
}

Move MoveMaker::standstill() const {
  return {.line = line_,
          .from = head_,
          .to = head_,
          .reach = line_reach,
          .after_stop = true,
          .after_stepless_travel = stepless_travel_,
          .odometer_from = step_count(total_steps_),
          .odometer_to = step_count(total_steps_),
          .seam_steps = moving_axes_};
}

Point MoveMaker::exact_steps(const Point& position) const {
  Point steps{};
  for (const Axis axis : all_axes) {
    steps[axis] =
        position[axis] * settings_.mechanics.steps_per_mm(axis) - static_cast<double>(origin_[axis]);
  }
  return steps;
}

Point MoveMaker::position_of(const Steps& head) const {
  Steps machine = origin_;
  for (const Axis axis : all_axes) {
    machine[axis] += head[axis];
  }
  return settings_.mechanics.to_mm(machine);
}

}  // namespace gfpulse::checks::job
