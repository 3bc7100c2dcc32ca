#include "controller/machine/motors.hpp"

#include "controller/protocol/replies.hpp"

namespace gfpulse::machine {

Procedure release_motors(Machine& machine) {
  if (machine.motors_released) {
    co_return Error::none;
  }
  if (machine.guard.phase() != safety::Phase::closed) {
    co_return Error::not_idle;
  }
  const bool still = co_await machine.played(command_patience);
  if (!still || machine.cycle.held()) {
    co_return Error::not_idle;
  }
  machine.motors_released = true;
  machine.chores.request(feeder::Chore::release_motors);
  machine.files.write(link::File::motors_marker, "released\n");
  machine.frame.drop(x_axis);
  machine.frame.drop(y_axis);
  machine.cycle.forget_job_start();
  if (machine.cycle.state() != State::alarm) {
    machine.guard.close_for_good(machine.now);
    machine.cycle.raise(motion::Alarm::homing_required);
    machine.outbox.send(protocol::alarm_line(machine.cycle.alarm()));
  }
  machine.outbox.warn("Motors released: X and Y are free and their position is no longer known");
  co_await machine.chores_done();
  co_await machine.written(link::File::motors_marker);
  co_await machine.written(link::File::anchor);
  co_return Error::none;
}

Procedure restore_currents(Machine& machine) {
  if (machine.motors_released) {
    machine.motors_released = false;
    machine.chores.request(feeder::Chore::energize_motors);
    machine.files.write(link::File::motors_marker, std::nullopt);
    co_await machine.chores_done();
    co_await machine.written(link::File::motors_marker);
  }
  co_return Error::none;
}

Procedure energize_motors(Machine& machine) {
  if (machine.motors_released) {
    co_await restore_currents(machine);
    machine.outbox.warn("Motors energized: the position is unknown until a home");
    if (machine.cycle.alarm() == motion::Alarm::homing_required) {
      machine.cycle.enter(State::idle);
    }
  }
  co_return Error::none;
}

Error refuse_while_released(Machine& machine) {
  if (machine.now >= machine.next_release_reminder) {
    machine.next_release_reminder = machine.now + std::chrono::seconds(2);
    machine.outbox.warn("Motors released: nothing moves until $ME, or $H with homing_mode = manual");
  }
  return Error::locked_out;
}

}  // namespace gfpulse::machine
