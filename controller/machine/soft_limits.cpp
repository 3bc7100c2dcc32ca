#include "controller/machine/soft_limits.hpp"

#include <algorithm>

#include "controller/gcode/chords.hpp"

namespace gfpulse::machine {
namespace {

bool every_chord_is_within_limits(const Machine& machine, const gcode::Arc& arc) {
  gcode::Chords chords(arc, machine.cycle.mechanics().arc_tolerance_mm);
  while (const std::optional<Point> point = chords.next()) {
    if (!within_soft_limits(machine, *point)) {
      return false;
    }
  }
  return true;
}

}  // namespace

bool within_soft_limits(const Machine& machine, const Point& target) {
  const motion::Cycle& cycle = machine.cycle;
  return !machine.options.soft_limits ||
         machine.frame.admits(cycle.planner().planned_position(), cycle.mechanics().to_steps(target));
}

bool within_soft_limits(const Machine& machine, const std::vector<gcode::Action>& actions) {
  return !machine.options.soft_limits || std::ranges::all_of(actions, [&](const gcode::Action& action) {
    if (const auto* arc = std::get_if<gcode::Arc>(&action)) {
      return every_chord_is_within_limits(machine, *arc);
    }
    const auto* move = std::get_if<gcode::Move>(&action);
    return move == nullptr || within_soft_limits(machine, move->target);
  });
}

Procedure refuse_travel(Machine& machine) {
  machine.guard.close_for_good(machine.now);
  machine.cycle.flush();
  machine.outbox.warn("a move would pass a soft limit - job stopped");
  co_await machine.drained();
  machine.needs_reset = true;
  machine.cycle.request({.alarm = motion::Alarm::soft_limit, .resets = false});
  co_await until_instant(never);
  co_return Error::none;
}

}  // namespace gfpulse::machine
