#include "controller/machine/executor.hpp"

#include <algorithm>
#include <utility>

#include "controller/machine/job_actions.hpp"
#include "controller/machine/motors.hpp"
#include "controller/machine/soft_limits.hpp"
#include "controller/machine/system_commands.hpp"
#include "controller/protocol/replies.hpp"
#include "controller/text/characters.hpp"

namespace gfpulse::machine {
namespace {

bool is_easily_misread(std::string_view line) {
  return std::ranges::any_of(line, [](char c) { return c == ',' || !text::is_ascii(c); });
}

}  // namespace

bool Executor::run() {
  eventful_ = false;
  while (!machine_.cycle.stopping() && !machine_.cycle.upset_pending()) {
    machine_.sync_position();
    // An M3 or M4 under way is about to arm anew, and must not be turned into an M5 behind its back.
    if (machine_.guard.laser_lapsed() && !setting_laser_) {
      machine_.guard.drop_laser();
      machine_.interpreter.stop_laser();
    }
    if (procedure_) {
      if (!procedure_.can_go_on(machine_.now)) {
        break;
      }
      eventful_ = true;
      if (procedure_.go_on()) {
        finish_procedure();
      }
    } else if (next_action_ < actions_.size()) {
      if (!std::visit([this](const auto& action) { return start(action); }, actions_[next_action_])) {
        break;
      }
      ++next_action_;
    } else if (in_line_) {
      finish_line(Error::none);
    } else if (!start_line()) {
      break;
    }
  }
  return eventful_;
}

void Executor::finish_procedure() {
  setting_laser_ = false;
  const Error error = procedure_.take_result();
  // The answer goes out before any reset that the procedure has asked for.
  if (error != Error::none || next_action_ == actions_.size()) {
    finish_line(error);
  }
}

bool Executor::start_line() {
  const bool overtaken = input_.next_line_marked();
  const std::optional<std::string_view> line = input_.next_line();
  if (!line) {
    return false;
  }
  in_line_ = true;
  line_sender_ = machine_.sender.generation;
  if (protocol::is_system_command(*line)) {
    const protocol::SystemCommand command = protocol::parse_system_command(*line);
    if (!overtaken || !std::holds_alternative<protocol::Jog>(command)) {
      procedure_ = run_system_command(machine_, command);
    }
  } else if (line->find_first_not_of(" \t") != std::string_view::npos) {
    if (overtaken && std::exchange(hold_owed_, false)) {
      machine_.guard.hold(machine_.now);
    }
    start_gcode(*line);
  }
  hold_owed_ = hold_owed_ && input_.next_line_marked();
  return true;
}

void Executor::start_gcode(std::string_view line) {
  if (const Error error = read_gcode(line); error != Error::none) {
    // A wrong dash or a decimal comma is hard to see, and the error's number does not point at it.
    if (error == Error::expected_letter && held_error_ == Error::none && is_easily_misread(line)) {
      machine_.outbox.tell(machine_.interpreter.explain(line));
    }
    finish_line(error);
  } else if (machine_.cycle.state() == State::check) {
    echo_in_check_mode();
  } else if (!within_soft_limits(machine_, actions_)) {
    actions_.clear();
    procedure_ = refuse_travel(machine_);
  } else if (machine_.single_block && !actions_.empty()) {
    actions_.emplace_back(gcode::Pause{});
  }
}

// After an error the rest of a streamed job would cut from the wrong place, so the error is held.
Error Executor::read_gcode(std::string_view line) {
  if (machine_.motors_released) {
    return refuse_while_released(machine_);
  }
  if (const State state = machine_.cycle.state();
      state == State::alarm || state == State::jog || state == State::sleep) {
    return Error::locked_out;
  }
  return held_error_ == Error::none ? machine_.interpreter.run(line, actions_) : held_error_;
}

void Executor::echo_in_check_mode() {
  for (const gcode::Action& action : actions_) {
    if (const auto* message = std::get_if<gcode::Message>(&action)) {
      machine_.outbox.tell(message->text);
    } else if (std::holds_alternative<gcode::ProgramEnd>(action)) {
      machine_.outbox.tell("Pgm End");
    }
  }
  actions_.clear();
}

bool Executor::start(const gcode::Move& move) {
  if (machine_.guard.is_stalled_cut(move.travel)) {
    machine_.guard.refuse(machine_.now,
                          "the laser window closed while the job waited - job stopped; start it again");
    return false;
  }
  if (machine_.cycle.planner().room() == 0) {
    return false;
  }
  eventful_ = eventful_ || machine_.cycle.planner().empty();
  machine_.cycle.plan(move, machine_.interpreter.state().line_number);
  return true;
}

bool Executor::start(const gcode::Arc& arc) {
  if (!chords_) {
    chords_.emplace(arc, machine_.cycle.mechanics().arc_tolerance_mm);
  }
  while (machine_.cycle.planner().room() > 0) {
    const std::optional<Point> point = chords_->next();
    if (!point) {
      chords_.reset();
      return true;
    }
    if (!start(gcode::Move{*point, arc.travel})) {
      break;
    }
  }
  return false;
}

bool Executor::start(const gcode::SetLaser& set) {
  const bool must_arm = set.laser != gcode::Laser::off && machine_.guard.phase() != safety::Phase::open;
  if (set.changed || must_arm) {
    setting_laser_ = true;
    procedure_ = set_laser(machine_, set.laser, line_sender_);
  }
  return true;
}

template <class Action>
bool Executor::start(const Action& action) {
  procedure_ = perform(machine_, action);
  return true;
}

void Executor::finish_line(Error error) {
  if (std::exchange(in_line_, false) && line_sender_ == machine_.sender.generation) {
    held_error_ = error;
    if (error == Error::none) {
      machine_.outbox.send(protocol::ok_line);
    } else {
      machine_.outbox.send(protocol::response(error));
    }
  }
  actions_.clear();
  next_action_ = 0;
}

void Executor::cancel_jogs() {
  const State state = machine_.cycle.state();
  if (state == State::idle || state == State::jog) {
    input_.mark_lines();
  }
  if (state == State::jog) {
    machine_.cycle.flush();
  }
}

void Executor::hold() {
  if (machine_.cycle.state() != State::jog && !machine_.cycle.flushing()) {
    machine_.guard.hold(machine_.now);
    return;
  }
  input_.mark_lines();
  hold_owed_ = input_.has_line();
  machine_.cycle.flush();
}

void Executor::abandon() {
  hold_owed_ = false;
  in_line_ = false;
  actions_.clear();
  next_action_ = 0;
  chords_.reset();
  procedure_ = {};
  setting_laser_ = false;
  machine_.package.wait.reset();
}

}  // namespace gfpulse::machine
