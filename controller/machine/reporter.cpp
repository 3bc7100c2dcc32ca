#include "controller/machine/reporter.hpp"

#include <algorithm>
#include <utility>

#include "controller/protocol/answers.hpp"
#include "controller/protocol/replies.hpp"

namespace gfpulse::machine {
namespace {

// Longer than the device's stop ramp, and shorter than a sender's patience.
constexpr Duration longest_status_delay = std::chrono::milliseconds(350);

}  // namespace

void Reporter::ask_status(bool full) {
  if (machine_.cycle.settling()) {
    status_due_ = std::min(status_due_, machine_.now + longest_status_delay);
    status_full_ = status_full_ || full;
  } else {
    send_status(full);
  }
}

void Reporter::report_parser_state() {
  machine_.outbox.send(
      protocol::parser_state(machine_.interpreter.state(), machine_.settings.reports_inches()) + "\r\n");
}

int Reporter::substate() const {
  const bool braking = !machine_.cycle.held_at_rest();
  if (machine_.cycle.state() != State::door) {
    return braking ? 1 : 0;
  }
  if (braking) {
    return 2;
  }
  return machine_.guard.enclosure_open() ? 1 : 0;
}

void Reporter::send_status(bool full) {
  const motion::Cycle& cycle = machine_.cycle;
  const protocol::Status status{
      .state = cycle.state(),
      .substate = substate(),
      .alarm = cycle.alarm(),
      .position = cycle.produced_position_mm(),
      .free_blocks = static_cast<std::size_t>(cycle.planner().room()),
      .free_bytes = input_.room(),
      .line_number = cycle.planner().empty() ? 0 : cycle.planner().front().line_number,
      .speed_mm_min = cycle.renderer().speed() * 60,
      .power = cycle.renderer().scaled_power(),
      .overrides = cycle.planner().overrides(),
      .laser = cycle.held_at_rest() ? gcode::Laser::off : machine_.guard.laser(),
      .flood = machine_.guard.flood(),
      .homed = machine_.frame.homed()};
  const gcode::State& parser = machine_.interpreter.state();
  machine_.outbox.send(full ? status_.full_report(status, parser, machine_.settings)
                            : status_.report(status, parser, machine_.settings));
}

void Reporter::advance() {
  if (status_due_ != never && (!machine_.cycle.settling() || machine_.now >= status_due_)) {
    status_due_ = never;
    send_status(std::exchange(status_full_, false));
  }
}

}  // namespace gfpulse::machine
