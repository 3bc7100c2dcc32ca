#include "controller/machine/recovery.hpp"

#include <fmt/core.h>

#include <utility>

#include "controller/machine/homing.hpp"
#include "controller/machine/lost_position.hpp"
#include "controller/machine/travel.hpp"
#include "controller/protocol/replies.hpp"

namespace gfpulse::machine {
namespace {

constexpr Duration exit_patience = std::chrono::seconds(2);

}  // namespace

using controller::LogLevel;
using motion::Alarm;

bool Recovery::advance() {
  if (const std::optional<motion::Upset> upset = machine_.cycle.take_upset()) {
    handle(*upset);
    return true;
  }
  if (stream_broken_ && !machine_.needs_reset && !machine_.cycle.settling()) {
    stream_broken_ = false;
    machine_.cycle.recover();
    return true;
  }
  if (cleanup_ && cleanup_.can_go_on(machine_.now)) {
    if (cleanup_.go_on()) {
      cleanup_ = {};
    }
    return true;
  }
  return finish_when_quiet();
}

void Recovery::handle(const motion::Upset& upset) {
  if (!upset.resets) {
    abandon_work();
    raise(upset.alarm);
    return;
  }
  if (upset.alarm != Alarm::none) {
    executor_.refuse_line();
  }
  const std::optional<Steps> job_start = machine_.cycle.job_start();
  input_.drop_whole_lines();  // The sender cannot know of this reset yet, and will finish its line.
  start_over(upset.alarm);
  if (upset.returns_to_start && machine_.cycle.state() == State::idle) {
    executor_.interpose(return_to(machine_, job_start.value_or(machine_.cycle.planner().planned_position())));
  }
}

// The window closes first, so that the lock is out before anything is said about an alarm.
void Recovery::abandon_work() {
  machine_.guard.close_for_good(machine_.now);
  executor_.abandon();
  port_.abandon();
  machine_.frame.close_envelope();
  machine_.cycle.forget_job_start();

  // The parser has taken in all of the dropped line, and an M103 may have got as far as its marker.
  machine_.interpreter.stop_laser();
  machine_.adopt_planned_position();
  if (machine_.files.writing(link::File::tray_marker)) {
    machine_.frame.write_tray_marker(machine_.frame.tray_out());
  }
}

void Recovery::raise(Alarm alarm) {
  machine_.cycle.raise(alarm);
  machine_.outbox.send(protocol::alarm_line(alarm));
  if (machine_.needs_reset) {
    machine_.outbox.tell("Reset to continue");
  }
}

void Recovery::reset(Alarm alarm) {
  input_.clear();
  start_over(alarm);
}

void Recovery::start_over(Alarm alarm) {
  motion::Cycle& cycle = machine_.cycle;
  const State state = cycle.state();
  if (state == State::home) {
    alarm = Alarm::homing_reset;
  } else if (alarm == Alarm::none && (cycle.in_motion() || state == State::sleep)) {
    alarm = Alarm::aborted;
  }
  cycle.beam().permit(false);
  cycle.abort();
  abandon_work();

  executor_.forget_error();
  reporter_.restart();
  machine_.needs_reset = false;
  machine_.guard.set_flood(false);
  machine_.knobs = {};
  machine_.apply_knobs();
  if (machine_.offsets_before_check) {
    machine_.interpreter.set_offsets(*std::exchange(machine_.offsets_before_check, std::nullopt));
  }
  machine_.interpreter.reset();

  if (alarm != Alarm::none) {
    raise(alarm);
  } else if (state != State::alarm) {
    cycle.enter(State::idle);
  }
  if (state == State::home) {
    lose_position(machine_);
    cleanup_ = leave_camera_home(/*greets=*/true);
  } else if (!terminating_ || alarm != Alarm::none) {
    greet();
    retake_lost_device();
  }
}

// Nothing can move or arm until the device is back from a camera home, so each reset tries again.
void Recovery::retake_lost_device() {
  if (!terminating_ && !cleanup_ && machine_.chores.failed(feeder::Chore::retake_device)) {
    machine_.camera_home.device_lent = true;
    cleanup_ = leave_camera_home(/*greets=*/false);
  }
}

Procedure Recovery::leave_camera_home(bool greets) {
  co_await end_camera_home(machine_);
  if (greets) {
    greet();
  }
  co_return Error::none;
}

void Recovery::greet() {
  machine_.outbox.send(protocol::banner);
  if (machine_.cycle.state() == State::alarm) {
    machine_.outbox.tell("'$H'|'$X' to unlock");
  }
  run_startup_lines();
}

// They can only select modes, so their actions need no carrying out.
void Recovery::run_startup_lines() {
  std::vector<gcode::Action> actions;
  for (const std::string& block : machine_.settings.startup_blocks()) {
    machine_.outbox.send(protocol::startup_echo(block, machine_.interpreter.run(block, actions)));
  }
}

void Recovery::stop() {
  const State state = machine_.cycle.state();
  if (state == State::home || state == State::alarm || state == State::sleep) {
    machine_.guard.close(machine_.now);  // A home may be waiting for a job's last ticks to play.
    return;
  }
  abandon_work();
  machine_.cycle.flush();
  input_.clear();
  executor_.forget_error();
  machine_.guard.set_flood(false);
  machine_.interpreter.set_flood(false);
  machine_.outbox.tell("Stop");
}

void Recovery::terminate() {
  if (!std::exchange(terminating_, true)) {
    finish_by_ = machine_.now + exit_patience;
    reset();
  }
}

bool Recovery::finish_when_quiet() {
  if (finish_by_ == never) {
    return false;
  }
  const bool quiet = !cleanup_ && machine_.cycle.producer().played() && !machine_.files.writing_any();
  if (!quiet && machine_.now < finish_by_) {
    return false;
  }
  if (machine_.camera_home.command_running) {
    machine_.outbox.emit(controller::SignalHoming{.kill = true});
  }
  finish_by_ = never;
  cleanup_ = {};
  machine_.outbox.command(feeder::Finish{});
  return true;
}

void Recovery::on_interrupted(const feeder::Interrupted& interrupted) {
  const bool late = interrupted.cause == feeder::Interrupted::Cause::late_producer;
  if (late && machine_.cycle.settling()) {
    return;  // A stop has overtaken it.
  }
  if (late && !safety::is_armed(machine_.guard.phase())) {
    restart_late_move(machine_, interrupted.behind);
    return;
  }
  if (late) {
    machine_.outbox.log(LogLevel::error,
                        "gfstream: late events while the laser is armed - faulting the stream");
  }
  machine_.outbox.log(LogLevel::error, fmt::format("gfstream: stream fault: {}", interrupted.detail));
  if (machine_.cycle.state() == State::home) {
    cleanup_ = leave_camera_home(/*greets=*/false);
  }
  if (safety::is_arming(machine_.guard.phase())) {
    machine_.outbox.warn("alarm during arm - job canceled");
  }
  machine_.guard.close(machine_.now);
  executor_.refuse_line();
  abandon_work();
  machine_.cycle.abandon_stream();
  machine_.frame.drop_all();
  machine_.needs_reset = true;
  stream_broken_ = true;
  raise(Alarm::motor_fault);
}

}  // namespace gfpulse::machine
