#include "controller/machine/job_actions.hpp"

#include <fmt/core.h>

#include "controller/machine/stored.hpp"
#include "controller/machine/tray.hpp"

namespace gfpulse::machine {
namespace {

// The line is answered `ok`, and the operator decides whether the job goes on.
void hold_job(Machine& machine, std::string_view cause) {
  machine.outbox.warn(fmt::format("{}: the job is held", cause));
  machine.guard.hold(machine.now);
}

}  // namespace

Procedure set_laser(Machine& machine, gcode::Laser laser, std::int64_t sender) {
  safety::Guard& guard = machine.guard;
  co_await machine.drained();
  if (laser != gcode::Laser::off) {
    co_await Until([&] { return guard.phase() != safety::Phase::draining; });
    if (guard.phase() == safety::Phase::closed && machine.sender.generation != sender) {
      guard.refuse(machine.now, safety::sender_changed_during_arm);
    } else {
      guard.want_fire(machine.now);
    }
    // An arming that fails ends in a reset, which abandons this line. If the window has closed again by the
    // time this goes on, the laser lapses as it would a moment later.
    co_await Until([&] { return !safety::is_arming(guard.phase()); });
  }
  guard.set_laser(machine.now, laser);
  co_return Error::none;
}

// The pause counts from the last written tick, so that it is as long on the bed as it is in the job.
Procedure perform(Machine& machine, gcode::Dwell dwell) {
  co_await machine.drained();
  if (dwell.seconds > 0) {
    const Instant from = std::max(machine.now, machine.cycle.producer().written_until());
    co_await until_instant(from + from_seconds(dwell.seconds));
  }
  co_return Error::none;
}

Procedure perform(Machine& machine, gcode::SetCoolant coolant) {
  co_await machine.drained();
  machine.guard.set_flood(coolant.flood);
  co_return Error::none;
}

Procedure perform(Machine& machine, gcode::Pause pause) {
  if (!pause.optional || machine.optional_stop) {
    co_await machine.drained();
    machine.guard.hold(machine.now);
    co_await machine.drained();
  }
  co_return Error::none;
}

Procedure perform(Machine& machine, gcode::ProgramEnd /*end*/) {
  co_await machine.drained();
  machine.outbox.tell("Pgm End");
  machine.guard.end_job(machine.now);
  machine.cycle.forget_job_start();
  machine.knobs.enable({.feed = true, .power = true});
  machine.apply_knobs();
  co_return Error::none;
}

Procedure perform(Machine& machine, gcode::Message message) {
  machine.outbox.tell(message.text);
  co_return Error::none;
}

// Waiting keeps the reported work position true, at the price of a stop. Saving comes first, because the
// offsets are in force already and a reset may end the wait.
Procedure perform(Machine& machine, gcode::OffsetsChanged change) {
  if (change.stored) {
    co_await save_store(machine);
  }
  if (machine.settings.has(settings::ReportBit::wait_on_offset_change)) {
    co_await machine.drained();
  }
  co_return Error::none;
}

Procedure perform(Machine& machine, gcode::EnableOverrides enable) {
  co_await machine.drained();
  machine.knobs.enable(enable);
  machine.apply_knobs();
  co_return Error::none;
}

Procedure perform(Machine& machine, gcode::WriteSetting write) {
  co_await machine.drained();
  const Error error = machine.settings.write_clamped(write.setting, write.value);
  if (error == Error::none) {
    co_await commit_setting(machine, write.setting);
  }
  co_return error;
}

Procedure perform(Machine& machine, gcode::ReloadLaserKeys /*reload*/) {
  co_await machine.drained();
  co_await machine.config_read();
  machine.guard.load_dose_keys();
  const config::LaserKeys& keys = machine.guard.keys();
  machine.outbox.inform(fmt::format("laser keys reloaded: corner gamma {:.2f}, curve {}, floor {:g} %",
                                    keys.corner_gamma, keys.curve.name, keys.floor_percent()));
  co_return Error::none;
}

Procedure perform(Machine& machine, gcode::SetTray tray) {
  co_await machine.drained();
  const Error error = co_await switch_tray(machine, tray.out);
  if (error != Error::none) {
    hold_job(machine, "M103: the tray mode could not be changed");
  }
  co_return Error::none;
}

Procedure perform(Machine& machine, gcode::PackageCode code) {
  co_await machine.drained();
  const bool still = co_await machine.played(job_patience);
  if (!still) {
    hold_job(machine, fmt::format("M{}: the head did not come to rest", code.code));
    co_return Error::none;
  }
  PackageCall& call = machine.package;
  call.wait = {.sequence = ++call.calls, .code = code};
  call.result.reset();
  machine.outbox.inform(fmt::format("M{} waits for its extension", code.code));
  const Duration timeout = machine.options.package_code_timeout;
  co_await Until([&] { return call.result.has_value(); }, machine.now + timeout);
  call.wait.reset();

  if (!call.result) {
    hold_job(machine,
             fmt::format("M{} had no answer from its extension in {:g} s", code.code, to_seconds(timeout)));
  } else if (const std::string& text = call.result->text; call.result->succeeded) {
    machine.outbox.inform(fmt::format("M{}: done{}{}", code.code, text.empty() ? "" : ": ", text));
  } else {
    hold_job(machine, fmt::format("M{}: {}", code.code, text.empty() ? "its extension did not do it" : text));
  }
  co_return Error::none;
}

}  // namespace gfpulse::machine
