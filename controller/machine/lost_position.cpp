#include "controller/machine/lost_position.hpp"

#include <fmt/core.h>

#include <cmath>

namespace gfpulse::machine {
namespace {

using controller::LogLevel;

void distrust_head(Machine& machine) {
  const bool had_x = machine.frame.drop(x_axis);
  if (machine.frame.drop(y_axis) || had_x) {
    machine.outbox.log(LogLevel::warning, "gfstream: late step events dropped the X and Y reference");
    machine.outbox.warn("late step events: X and Y are no longer trusted - home again");
  }
}

void distrust_lens(Machine& machine) {
  if (machine.frame.drop(z_axis)) {
    machine.outbox.log(LogLevel::warning, "gfstream: late step events dropped the lens reference");
    machine.outbox.warn(
        "late step events: Z is no longer trusted - the lens holds until it is referenced again");
  }
}

// The supervisor's harnesses match these words.
void log_late_steps(Machine& machine, double late_steps, Duration behind) {
  machine.outbox.log(
      LogLevel::warning,
      fmt::format("gfstream: run: {:.0f} late events clamped (max behind {:.1f} ms, lead {:g} ms) - "
                  "step generation was starved of CPU",
                  std::ceil(late_steps), to_seconds(behind) * 1000, to_seconds(machine.options.lead) * 1000));
}

}  // namespace

void read_position_back(Machine& machine, const feeder::Settled& settled) {
  // Counters that were not zeroed with the anchor count from somewhere else.
  if (settled.played && machine.chores.succeeded(feeder::Chore::zero_counters)) {
    machine.cycle.on_settled(machine.frame.position_of(*settled.played));
  } else {
    lose_position(machine);
    machine.cycle.on_settled(std::nullopt);
  }
}

void lose_position(Machine& machine) {
  machine.frame.drop_all();
  machine.outbox.warn(
      "Soft reset: the position cannot be read back. Home before the coordinates are trusted.");
}

void restart_late_move(Machine& machine, Duration behind) {
  motion::Cycle& cycle = machine.cycle;
  PerAxis<bool> moved{true, true, true};
  double late_steps = 0;
  if (!cycle.planner().empty()) {
    const motion::Block& block = cycle.planner().front();
    const double share = cycle.renderer().speed() * to_seconds(behind) / block.length_mm;
    for (const Axis axis : all_axes) {
      moved[axis] = block.start[axis] != block.target[axis];
      late_steps += share * std::abs(static_cast<double>(block.target[axis] - block.start[axis]));
    }
  }
  log_late_steps(machine, late_steps, behind);
  machine.outbox.warn("step generation fell behind - the move restarts from rest");
  if (moved[x_axis] || moved[y_axis]) {
    distrust_head(machine);
  }
  if (moved[z_axis]) {
    distrust_lens(machine);
  }
  cycle.recover();
}

}  // namespace gfpulse::machine
