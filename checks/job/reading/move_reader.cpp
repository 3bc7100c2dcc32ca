#include "checks/job/reading/move_reader.hpp"

#include <fmt/format.h>

#include <string>
#include <utility>
#include <variant>

namespace gfpulse::checks::job {

MoveReader::MoveReader(const Setup& setup)
    : setup_(setup),
      settings_(setup),
      maker_(settings_, setup.history),
      survey_(setup),
      lines_(setup.job.value()) {
  interpreter_.set_offsets(setup.history.offsets);
  interpreter_.set_package_codes(setup.history.package_codes);
  stand_at(setup.start_mm, {});
}

void MoveReader::stand_at(const Point& position, const Steps& head) {
  interpreter_.set_position(position);
  maker_.stand_at(position, head);
}

bool MoveReader::read(Move& move) {
  for (;;) {
    if (chords_) {
      const std::optional<Point> target = chords_->next();
      if (!target) {
        chords_.reset();
      } else if (travel_to(*target, arc_travel_, MoveMaker::Shape::chord, move)) {
        return true;
      }
    } else if (next_action_ < actions_.size()) {
      const gcode::Action& action = actions_[next_action_++];
      const auto* line = std::get_if<gcode::Move>(&action);
      if (line == nullptr) {
        take_other_action(action);
      } else if (travel_to(line->target, line->travel, MoveMaker::Shape::line, move)) {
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

  if (const std::optional<std::string> command = system_command_in(line_.text)) {
    run_system_command(*command);
  } else if (const gcode::Error error = interpreter_.run(line_.text, actions_); error != gcode::Error::none) {
    survey_.see_refusal(
        [&] { return fmt::format("error:{}: {}", number(error), interpreter_.explain(line_.text)); });
  }
  return true;
}

// Only a jog, block delete and a setting are followed.
void MoveReader::run_system_command(std::string_view command) {
  if (command.starts_with("J=")) {
    gcode::Move jog{};
    if (const gcode::Error error = interpreter_.read_jog(command.substr(2), jog);
        error != gcode::Error::none) {
      survey_.see_refusal([&] { return fmt::format("error:{}: {}", number(error), describe(error)); });
      return;
    }
    interpreter_.set_position(jog.target);
    actions_.emplace_back(jog);
  } else if (command == "B") {
    interpreter_.set_block_delete(!interpreter_.block_delete());
  } else if (const std::optional<gcode::WriteSetting> change = setting_written_by(command)) {
    write_setting(*change);
  }
}

// Any action but a straight move. An arc is only made ready.
void MoveReader::take_other_action(const gcode::Action& action) {
  if (const auto* arc = std::get_if<gcode::Arc>(&action)) {
    chords_.emplace(*arc, settings_.mechanics.arc_tolerance_mm);
    arc_travel_ = arc->travel;
    return;
  }
  if (const auto* dwell = std::get_if<gcode::Dwell>(&action)) {
    survey_.see_dwell(dwell->seconds);
  } else if (const auto* change = std::get_if<gcode::WriteSetting>(&action)) {
    write_setting(*change);
  } else if (const auto* tray = std::get_if<gcode::SetTray>(&action)) {
    switch_tray(*tray);
  }
  if (const auto* laser = std::get_if<gcode::SetLaser>(&action); laser == nullptr || laser->changed) {
    maker_.note_stop();
  }
}

void MoveReader::write_setting(const gcode::WriteSetting& change) {
  settings_.write(change);
  interpreter_.set_dialect(settings_.dialect);
}

// The lens stays where it is, and Z counts from another floor, a whole number of steps away.
void MoveReader::switch_tray(const gcode::SetTray& tray) {
  const config::Mechanics& mechanics = settings_.mechanics;
  const Point offset = mechanics.to_mm(mechanics.to_steps({0, 0, tray.out ? setup_.tray_offset_mm : 0}));
  Point position = maker_.position();
  position[z_axis] += offset[z_axis] - std::exchange(tray_shift_mm_, offset[z_axis]);
  stand_at(position, maker_.head());
  survey_.see_tray_shift(tray_shift_mm_);
}

bool MoveReader::travel_to(const Point& target, const gcode::Travel& travel, MoveMaker::Shape shape,
                           Move& move) {
  survey_.see_travel(maker_.position(), target, travel, settings_.scale.max_s);
  const bool steps = maker_.make(line_, target, travel, shape, move);
  if (steps && move.fires()) {
    survey_.see_firing_move();
  }
  return steps;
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
  if (interruption.modes == Interruption::Modes::kept && !interruption.position_mm && head == maker_.head()) {
    maker_.note_stop();  // Nothing was dropped, so the next relative move still starts between two steps.
  } else {
    stand_at(interruption.position_mm.value_or(maker_.position_of(head)), head);
  }
}

void MoveReader::skip_to_end() {
  interruptions_passed_ = setup_.history.interruptions.size();
  skip_passage();
}

}  // namespace gfpulse::checks::job
