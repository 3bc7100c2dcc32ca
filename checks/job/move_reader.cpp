#include "checks/job/move_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "controller/text/text.hpp"

namespace gfpulse::checks::job {
namespace {

// Another controller may round an end point to the next step, and steps lie up to one off the ideal line.
// The lens's steps are so coarse that all round alike, and one stray step is a fault.
constexpr Point line_reach{2, 2, 0.9};

constexpr double seconds_per_minute = 60;

std::int64_t sum_of(const Steps& steps) { return steps[x_axis] + steps[y_axis] + steps[z_axis]; }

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

MoveReader::MoveReader(const Setup& setup)
    : setup_(setup),
      mechanics_(setup.mechanics),
      scale_(setup.scale),
      survey_(setup),
      lines_(setup.job.value()) {
  interpreter_.set_offsets(setup.history.offsets);
  interpreter_.set_package_codes(setup.history.package_codes);
  stand_at(setup.start_mm, {});
}

void MoveReader::stand_at(const Point& position, const Steps& head) {
  position_mm_ = position;
  interpreter_.set_position(position);
  head_ = head;
  origin_ = mechanics_.to_steps(position);
  for (const Axis axis : all_axes) {
    origin_[axis] -= head[axis];
  }
  stopped_ = true;
}

bool MoveReader::read(Move& move) {
  for (;;) {
    if (chords_) {
      const std::optional<Point> target = chords_->next();
      if (!target) {
        chords_.reset();
      } else if (travel_to(*target, arc_travel_, true, move)) {
        return true;
      }
    } else if (next_action_ < actions_.size()) {
      if (begin(actions_[next_action_++], move)) {
        return true;
      }
    } else if (!read_line()) {
      return false;
    }
  }
}

bool MoveReader::read_line() {
  const Interruption* interruption = next_interruption();
  if (interruption != nullptr && line_.number >= interruption->lines) {
    return false;
  }
  const std::optional<text::Line> line = lines_.next();
  if (!line) {
    return false;
  }
  line_ = *line;
  survey_.see_line(line_);
  actions_.clear();
  next_action_ = 0;

  if (const std::string_view text = text::trimmed(line_.text);
      text.starts_with('$') && text.size() <= gcode::max_line_length) {
    run_system_line(text::squeezed(text.substr(1)));
  } else if (const gcode::Error error = interpreter_.run(line_.text, actions_); error != gcode::Error::none) {
    survey_.see_refusal(
        [&] { return fmt::format("error:{}: {}", number(error), interpreter_.explain(line_.text)); });
  }
  return true;
}

// Of the `$` commands, only a jog and a setting bear on the stream.
void MoveReader::run_system_line(std::string_view command) {
  if (command.starts_with("J=")) {
    gcode::Move jog{};
    if (const gcode::Error error = interpreter_.read_jog(command.substr(2), jog);
        error != gcode::Error::none) {
      survey_.see_refusal([&] { return fmt::format("error:{}: {}", number(error), describe(error)); });
      return;
    }
    interpreter_.set_position(jog.target);
    actions_.emplace_back(jog);
    return;
  }
  const std::vector<std::string_view> sides = text::split(command, '=');
  const std::optional<int> setting = text::to_count(sides.front());
  const std::optional<double> value = text::to_number(sides.back());
  if (sides.size() == 2 && setting && value) {
    write_setting(*setting, *value);
  }
}

void MoveReader::write_setting(int setting, double value) {
  if (value < 0 || (value == 0 && setting != 31)) {
    return;
  }
  if (setting == 12) {
    mechanics_.arc_tolerance_mm = value;
  } else if (setting == 30) {
    scale_.max_s = value;
  } else if (setting == 31) {
    scale_.min_s = value;
  } else if (setting == 36) {
    scale_.ceiling_percent = value;
  } else if (setting >= 110 && setting <= 112) {
    mechanics_.max_rate_mm_min[static_cast<std::size_t>(setting - 110)] = value;
  } else if (setting >= 120 && setting <= 122) {
    mechanics_.acceleration_mm_s2[static_cast<std::size_t>(setting - 120)] = value;
  }
}

bool MoveReader::begin(const gcode::Action& action, Move& move) {
  if (const auto* line = std::get_if<gcode::Move>(&action)) {
    return travel_to(line->target, line->travel, false, move);
  }
  if (const auto* arc = std::get_if<gcode::Arc>(&action)) {
    chords_.emplace(*arc, mechanics_.arc_tolerance_mm);
    arc_travel_ = arc->travel;
    return false;
  }
  if (const auto* dwell = std::get_if<gcode::Dwell>(&action)) {
    survey_.see_dwell(dwell->seconds);
  } else if (const auto* write = std::get_if<gcode::WriteSetting>(&action)) {
    write_setting(write->setting, write->value);
  }
  const auto* laser = std::get_if<gcode::SetLaser>(&action);
  stopped_ |= laser == nullptr || laser->changed;
  return false;
}

bool MoveReader::travel_to(const Point& target, const gcode::Travel& travel, bool is_chord, Move& move) {
  survey_.see_travel(std::exchange(position_mm_, target), target, travel, scale_.max_s);
  Steps to = mechanics_.to_steps(target);
  for (const Axis axis : all_axes) {
    to[axis] -= origin_[axis];
  }
  const bool crosses_bed = to[x_axis] != head_[x_axis] || to[y_axis] != head_[y_axis];
  if (!crosses_bed && to[z_axis] == head_[z_axis]) {
    stopped_ |= !travel.fires();
    return false;
  }

  move.line = last_moving_line_ = line_;
  move.from = std::exchange(head_, to);
  move.to = to;
  move.reach = line_reach;
  if (is_chord) {
    // Other chords end elsewhere on the arc, and on a helix at another height.
    const double sag = mechanics_.arc_tolerance_mm * mechanics_.steps_per_mm(x_axis);
    move.reach = {line_reach[x_axis] + sag, line_reach[y_axis] + sag, line_reach[z_axis] + 1};
  }
  move.after_stop = std::exchange(stopped_, false);
  move.power = travel.fires() && crosses_bed ? travel.power : 0;
  move.dynamic = travel.laser == gcode::Laser::dynamic;
  move.scale = scale_;
  measure(move, travel);
  if (move.fires()) {
    survey_.see_firing_move();
  }
  return true;
}

void MoveReader::measure(Move& move, const gcode::Travel& travel) {
  Steps span{};
  Steps counts{};
  double steps_sq = 0;
  int axes = 0;
  move.major = x_axis;
  move.odometer_from = sum_of(total_steps_);
  for (const Axis axis : all_axes) {
    span[axis] = move.to[axis] - move.from[axis];
    counts[axis] = std::abs(span[axis]);
    total_steps_[axis] += counts[axis];
    steps_sq += static_cast<double>(span[axis] * span[axis]);
    axes += counts[axis] > 0 ? 1 : 0;
    move.major = counts[axis] > counts[move.major] ? axis : move.major;
  }
  move.odometer_to = sum_of(total_steps_);
  move.seam_steps = std::max(axes, std::exchange(moving_axes_, axes));

  const Point span_mm = mechanics_.to_mm(span);
  move.length_mm = std::sqrt(span_mm[0] * span_mm[0] + span_mm[1] * span_mm[1] + span_mm[2] * span_mm[2]);
  move.step_mm = move.length_mm / static_cast<double>(counts[move.major]);

  double rate = std::numeric_limits<double>::infinity();
  double acceleration = rate;
  double straightness = 0;
  for (const Axis axis : all_axes) {
    move.share_per_step[axis] = static_cast<double>(span[axis]) / steps_sq;
    const double heading = span_mm[axis] / move.length_mm;
    straightness += heading * std::exchange(heading_[axis], heading);
    if (span[axis] != 0) {
      // An axis takes at most one step a tick.
      const double axis_rate =
          std::min(mechanics_.max_rate_mm_min[axis] / seconds_per_minute,
                   static_cast<double>(mechanics_.tick_rate.hertz) / mechanics_.steps_per_mm(axis));
      rate = std::min(rate, axis_rate / std::abs(heading));
      acceleration = std::min(acceleration, mechanics_.acceleration_mm_s2[axis] / std::abs(heading));
    }
  }
  move.turn = straightness > 0 ? std::sqrt(std::max(1 - straightness * straightness, 0.0)) : 1;

  const auto hertz = static_cast<double>(mechanics_.tick_rate.hertz);
  const double feed =
      travel.kind == gcode::Travel::Kind::rapid ? rate : travel.feed_mm_min / seconds_per_minute;
  const OverrideRange range = speed_override(setup_.history, travel.kind);
  move.feed = feed / hertz;
  move.top_speed = std::min(feed * range.high, rate) / hertz;
  move.acceleration = acceleration / (hertz * hertz);
  move.step_ticks = hertz * rest_to_rest_s(move.step_mm, std::min(feed * range.low, rate), acceleration);
}

Move MoveReader::standstill() const {
  return {.line = last_moving_line_,
          .from = head_,
          .to = head_,
          .reach = line_reach,
          .after_stop = true,
          .odometer_from = sum_of(total_steps_),
          .odometer_to = sum_of(total_steps_),
          .seam_steps = moving_axes_};
}

const Interruption* MoveReader::next_interruption() const {
  const std::vector<Interruption>& all = setup_.history.interruptions;
  return interruptions_passed_ < all.size() ? &all[interruptions_passed_] : nullptr;
}

void MoveReader::skip_passage() {
  Move move;
  while (read(move)) {
  }
}

void MoveReader::pass_interruption(const Steps& head) {
  skip_passage();
  const Interruption& interruption = setup_.history.interruptions.at(interruptions_passed_++);
  if (interruption.modes == Interruption::Modes::reset) {
    interpreter_.reset();
  } else if (interruption.modes == Interruption::Modes::laser_off) {
    interpreter_.stop_laser();
  }
  if (interruption.modes == Interruption::Modes::kept && !interruption.position_mm && head == head_) {
    stopped_ = true;  // Nothing was dropped, so the next relative move still starts between two steps.
    return;
  }
  Steps machine = head;
  for (const Axis axis : all_axes) {
    machine[axis] += origin_[axis];
  }
  stand_at(interruption.position_mm.value_or(mechanics_.to_mm(machine)), head);
}

void MoveReader::skip_to_end() {
  interruptions_passed_ = setup_.history.interruptions.size();
  skip_passage();
}

Point MoveReader::exact_end() const {
  Point end{};
  for (const Axis axis : all_axes) {
    end[axis] = position_mm_[axis] * mechanics_.steps_per_mm(axis) - static_cast<double>(origin_[axis]);
  }
  return end;
}

}  // namespace gfpulse::checks::job
