#include "controller/machine/system_commands.hpp"

#include <variant>

#include "controller/machine/homing.hpp"
#include "controller/machine/motors.hpp"
#include "controller/machine/stored.hpp"
#include "controller/machine/travel.hpp"
#include "controller/protocol/answers.hpp"

namespace gfpulse::machine {
namespace {

Procedure carry_out(Machine& /*machine*/, Error error) { co_return error; }

Procedure carry_out(Machine& machine, protocol::Query query) {
  machine.outbox.send(
      protocol::answer(query, machine.settings, machine.interpreter.state(), machine.planner_blocks));
  co_return Error::none;
}

Procedure carry_out(Machine& machine, const protocol::Jog& command) { return jog(machine, command.words); }
Procedure carry_out(Machine& machine, protocol::Home /*command*/) { return home(machine); }
Procedure carry_out(Machine& machine, protocol::ReleaseMotors /*command*/) { return release_motors(machine); }
Procedure carry_out(Machine& machine, protocol::EnergizeMotors /*command*/) {
  return energize_motors(machine);
}

Procedure carry_out(Machine& machine, protocol::Unlock /*command*/) {
  if (machine.motors_released) {
    co_return refuse_while_released(machine);
  }
  if (machine.cycle.state() == State::alarm) {
    machine.outbox.tell("Caution: Unlocked");
    machine.cycle.enter(State::idle);
  }
  co_return Error::none;
}

Procedure carry_out(Machine& machine, protocol::CheckMode /*command*/) {
  if (machine.cycle.state() == State::check) {
    machine.outbox.tell("Disabled");
    machine.cycle.request({});
  } else {
    machine.outbox.tell("Enabled");
    machine.offsets_before_check = machine.interpreter.state().offsets;
    machine.cycle.enter(State::check);
  }
  co_return Error::none;
}

Procedure carry_out(Machine& machine, protocol::Sleep /*command*/) {
  if (machine.settings.get(settings::id::sleep_enable) == 0) {
    co_return Error::unknown_system_command;
  }
  co_await machine.played(command_patience);
  machine.guard.close_for_good(machine.now);
  machine.guard.set_flood(false);
  machine.cycle.enter(State::sleep);
  machine.outbox.tell("Sleeping");
  co_return Error::none;
}

Procedure carry_out(Machine& machine, protocol::Restore restore) {
  if (restore == protocol::Restore::settings) {
    machine.settings.restore_defaults();
  } else {
    machine.interpreter.set_offsets({});
  }
  if (restore == protocol::Restore::everything) {
    machine.settings.restore_everything();
  }
  machine.apply_settings();
  machine.outbox.tell("Restoring defaults");
  co_await save_store(machine);
  machine.cycle.request({});
  co_return Error::none;
}

Procedure carry_out(Machine& machine, protocol::Toggle toggle) {
  bool enabled = false;
  if (toggle == protocol::Toggle::block_delete) {
    enabled = !machine.interpreter.block_delete();
    machine.interpreter.set_block_delete(enabled);
  } else if (toggle == protocol::Toggle::single_block) {
    enabled = machine.single_block = !machine.single_block;
  } else {
    machine.optional_stop = !machine.optional_stop;
    enabled = !machine.optional_stop;  // grblHAL's switch is "ignore M1".
  }
  machine.outbox.tell(enabled ? "Enabled" : "Disabled");
  co_return Error::none;
}

Procedure carry_out(Machine& machine, const protocol::SetSetting& command) {
  const Error error = machine.settings.write(command.id, command.text);
  return error == Error::none ? commit_setting(machine, command.id) : carry_out(machine, error);
}

Procedure carry_out(Machine& machine, const protocol::SetStartupLine& command) {
  const Error error = machine.settings.set_startup_line(command.index, command.text);
  if (error == Error::unsupported_command) {
    machine.outbox.warn(settings::startup_line_rule);
  }
  return error == Error::none ? save_store(machine) : carry_out(machine, error);
}

Procedure carry_out(Machine& machine, const protocol::SetBuildInfo& command) {
  const Error error = machine.settings.set_build_info(command.text);
  return error == Error::none ? save_store(machine) : carry_out(machine, error);
}

// Each of these would leave the alarm, or drive a device whose fault is not yet acknowledged.
bool waits_for_reset(const protocol::SystemCommand& command) {
  return std::holds_alternative<protocol::Unlock>(command) ||
         std::holds_alternative<protocol::Home>(command) ||
         std::holds_alternative<protocol::Sleep>(command) ||
         std::holds_alternative<protocol::ReleaseMotors>(command) ||
         std::holds_alternative<protocol::EnergizeMotors>(command);
}

}  // namespace

Procedure run_system_command(Machine& machine, const protocol::SystemCommand& command) {
  if (!protocol::allowed_in(command, machine.cycle.state())) {
    return carry_out(machine, Error::not_idle);
  }
  if (machine.needs_reset && waits_for_reset(command)) {
    return carry_out(machine, Error::critical_event);
  }
  return std::visit([&](const auto& chosen) { return carry_out(machine, chosen); }, command);
}

}  // namespace gfpulse::machine
