#include "controller/machine/homing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "controller/machine/motors.hpp"
#include "controller/machine/travel.hpp"

namespace gfpulse::machine {
namespace {

constexpr Duration homing_kill_delay = std::chrono::seconds(5);

// The command is told to finish this much before it would be ended.
Duration share_of(double timeout_s) { return from_seconds(timeout_s > 60 ? timeout_s - 30 : timeout_s / 2); }

int park_steps(const config::LensKeys& lens) {
  const std::int64_t steps = lens_steps(lens.park_z_mm) - lens_steps(lens.hall_edge_z_mm);
  return static_cast<int>(std::clamp<std::int64_t>(steps, -lens.stop_below_steps, lens.stop_above_steps));
}

// X and Y on the step grid, no further from zero than the travel.
Steps within_travel(const config::Mechanics& mechanics, const Point& point) {
  Point clamped{};
  for (const Axis axis : {x_axis, y_axis}) {
    clamped[axis] = std::clamp(point[axis], -mechanics.travel_mm[axis], mechanics.travel_mm[axis]);
  }
  return mechanics.to_steps(clamped);
}

Procedure declare_home(Machine& machine, Steps position, std::string_view source) {
  machine.cycle.declare_position(position);
  machine.anchor(source);
  co_await machine.chores_done();
  co_await machine.written(link::File::anchor);
  if (!machine.cycle.held()) {
    machine.cycle.enter(State::idle);
  }
  co_return Error::none;
}

Procedure home_by_hand(Machine& machine) {
  const bool still = co_await machine.played(command_patience);
  if (!still || machine.cycle.held()) {
    co_return Error::not_idle;
  }
  machine.guard.close(machine.now);
  co_await restore_currents(machine);

  const config::Mechanics& mechanics = machine.cycle.mechanics();
  const Steps offset = within_travel(mechanics, machine.files.config().manual_home_mm);
  const Steps origin{0, 0, machine.cycle.planner().planned_position()[z_axis]};
  const Steps placed{-std::max<std::int64_t>(offset[x_axis], 0), -std::max<std::int64_t>(offset[y_axis], 0),
                     origin[z_axis]};
  machine.frame.reference_head({});
  co_await declare_home(machine, placed, "manual");
  machine.outbox.warn(
      "Manual home: position set where the head was placed. Soft limits may not match the machine.");

  const auto where = [&] {
    const Point point = machine.cycle.produced_position_mm();
    return fmt::format("X{:.3f} Y{:.3f}", point[x_axis], point[y_axis]);
  };
  if (placed != origin) {
    machine.outbox.inform(fmt::format("Manual home: the head is at {}; moving it to the origin", where()));
    co_await travel_to(machine, origin);
    co_await machine.played(command_patience);
    if (machine.cycle.planner().planned_position() != origin) {
      machine.outbox.warn(fmt::format("Manual home: the move to the origin stopped at {}", where()));
    }
  }
  machine.outbox.clear_message();
  co_return Error::none;
}

Procedure run_homing_command(Machine& machine) {
  const config::Config& keys = machine.files.config();
  CameraHome& camera = machine.camera_home;
  camera.device_lent = true;
  machine.chores.request(feeder::Chore::lend_device);
  co_await machine.chores_done();
  if (!machine.chores.succeeded(feeder::Chore::lend_device)) {
    machine.outbox.warn("the laser latch is not known to be locked, so the homing command was not started");
    co_await end_camera_home(machine);
    co_return Error::homing_required;
  }

  camera.command_running = true;
  machine.outbox.emit(
      controller::StartHoming{keys.home_command, share_of(keys.home_timeout_s), park_steps(keys.lens)});
  const Instant deadline = machine.now + from_seconds(keys.home_timeout_s);
  const bool ended = co_await Until([&] { return !camera.command_running; }, deadline);
  co_await end_camera_home(machine);
  const bool homed = ended && camera.succeeded && machine.chores.succeeded(feeder::Chore::retake_device);
  co_return homed ? Error::none : Error::homing_required;
}

Procedure home_by_camera(Machine& machine) {
  const motion::Alarm earlier_alarm = machine.cycle.alarm();
  machine.cycle.enter(State::home);
  machine.frame.drop_all();
  const bool still = co_await machine.played(command_patience);
  if (!still) {
    if (earlier_alarm == motion::Alarm::none) {
      machine.cycle.enter(State::idle);
    } else {
      machine.cycle.raise(earlier_alarm);
    }
    co_return Error::not_idle;
  }
  machine.guard.close(machine.now);

  const Error outcome = co_await run_homing_command(machine);
  if (outcome != Error::none) {
    machine.cycle.request({.alarm = motion::Alarm::homing_failed, .resets = false});
    co_return Error::none;
  }
  const config::Config& keys = machine.files.config();
  Steps position = within_travel(machine.cycle.mechanics(), keys.camera_home_mm);
  machine.frame.reference_head(position);
  position[z_axis] = machine.frame.reference_lens() + park_steps(keys.lens);
  co_await declare_home(machine, position, "gfcloud");
  machine.outbox.clear_message();
  co_return Error::none;
}

}  // namespace

Procedure home(Machine& machine) {
  co_await machine.config_read();
  const config::HomingMode mode = machine.files.config().homing_mode;
  if (mode == config::HomingMode::switches) {
    machine.outbox.warn("homing_mode = switches needs home switches, which this machine does not have");
    co_return Error::setting_unavailable;
  }
  if (machine.motors_released && mode != config::HomingMode::manual) {
    co_return refuse_while_released(machine);
  }
  if (mode == config::HomingMode::none) {
    co_return Error::homing_disabled;
  }
  if (machine.cycle.held()) {
    co_return Error::not_idle;
  }
  Procedure chosen = mode == config::HomingMode::manual ? home_by_hand(machine) : home_by_camera(machine);
  const Error error = co_await chosen;
  co_return error;
}

Procedure end_camera_home(Machine& machine) {
  CameraHome& camera = machine.camera_home;
  const auto reaped = [&] { return !camera.command_running; };
  if (camera.command_running) {
    machine.outbox.emit(controller::SignalHoming{.kill = false});
    co_await Until(reaped, machine.now + homing_kill_delay);
  }
  if (camera.command_running) {
    machine.outbox.emit(controller::SignalHoming{.kill = true});
    co_await Until(reaped);
  }
  if (camera.device_lent) {
    camera.device_lent = false;
    machine.chores.request(feeder::Chore::retake_device);
    machine.anchor("gfcloud");
  }
  co_await machine.chores_done();
  co_return Error::none;
}

}  // namespace gfpulse::machine
