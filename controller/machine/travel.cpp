#include "controller/machine/travel.hpp"

#include <algorithm>

#include "controller/machine/soft_limits.hpp"

namespace gfpulse::machine {

Procedure jog(Machine& machine, std::string words) {
  gcode::Move move{};
  if (const Error error = machine.interpreter.read_jog(words, move); error != Error::none) {
    co_return error;
  }
  if (!within_soft_limits(machine, move.target)) {
    co_return Error::jog_beyond_travel;
  }
  const std::int64_t flushes = machine.cycle.flushes();
  co_await Until([&] { return machine.cycle.planner().room() > 0; });
  if (machine.cycle.flushes() == flushes) {
    machine.cycle.plan(move);
    machine.interpreter.set_position(move.target);
  }
  co_return Error::none;
}

Procedure travel_to(Machine& machine, Steps target) {
  if (machine.cycle.held()) {
    co_return Error::none;
  }
  const config::Mechanics& mechanics = machine.cycle.mechanics();
  const double feed = std::min(mechanics.max_rate_mm_min[x_axis], mechanics.max_rate_mm_min[y_axis]);
  const gcode::Move move{mechanics.to_mm(target), {.kind = gcode::Travel::Kind::jog, .feed_mm_min = feed}};
  machine.sync_position();
  machine.cycle.plan(move);
  machine.interpreter.set_position(move.target);
  co_await Until([&] { return !machine.cycle.in_motion(); });
  co_return Error::none;
}

Procedure return_to(Machine& machine, Steps job_start) {
  if (!machine.frame.referenced(z_axis)) {
    job_start[z_axis] = machine.cycle.planner().planned_position()[z_axis];
  }
  co_await travel_to(machine, job_start);
  if (machine.cycle.planner().planned_position() == job_start) {
    machine.outbox.inform("returned to the job start");
  } else {
    machine.outbox.warn("the return was cut short");
  }
  co_return Error::none;
}

}  // namespace gfpulse::machine
