#include "controller/machine/reporter.hpp"

#include <algorithm>
#include <utility>

#include "controller/protocol/answers.hpp"
#include "controller/protocol/replies.hpp"

namespace gfpulse::machine {
namespace {

// Longer than the device's stop ramp, and shorter than a sender's patience.
constexpr Duration longest_status_delay = std::chrono::milliseconds(350);

// A raster changes the parser's state with every line.
constexpr Duration look_period = std::chrono::milliseconds(200);
constexpr Duration heartbeat = std::chrono::seconds(5);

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
  if (machine_.options.reports_state) {
    publish();
  }
}

Instant Reporter::next_deadline() const {
  if (!machine_.options.reports_state || !published_at_) {
    return status_due_;
  }
  return std::min(status_due_, unseen_changes_ ? next_look_ : *published_at_ + heartbeat);
}

void Reporter::publish() {
  const double floor = machine_.guard.keys().floor_percent();
  if (published_revision_ != machine_.settings_revision || published_floor_ != floor) {
    published_revision_ = machine_.settings_revision;
    published_floor_ = floor;
    machine_.settings.set_floor(floor);
    machine_.files.write(link::File::settings_report, protocol::settings_report(machine_.settings));
  }

  // What the supervisor acts on goes out at once.
  const safety::Phase phase = machine_.guard.phase();
  const bool urgent =
      published_.state != machine_.cycle.state() || published_.generation != machine_.sender.generation ||
      published_.armed != safety::is_armed(phase) || published_.arming != safety::is_arming(phase);
  const bool heartbeat_due = !published_at_ || machine_.now >= *published_at_ + heartbeat;
  unseen_changes_ = !urgent && !heartbeat_due && machine_.now < next_look_;
  if (unseen_changes_) {
    return;
  }
  next_look_ = machine_.now + look_period;
  if (protocol::StateReport report = state_report(); heartbeat_due || report != published_) {
    published_ = std::move(report);
    published_at_ = machine_.now;
    machine_.files.write(link::File::state_report, protocol::state_report_line(published_, machine_.now));
  }
}

protocol::StateReport Reporter::state_report() const {
  const Sender& sender = machine_.sender;
  const config::LaserKeys& keys = machine_.guard.keys();
  return {.state = machine_.cycle.state(),
          .alarm = machine_.cycle.alarm(),
          .connected = sender.connected,
          .generation = sender.generation,
          .connected_at = sender.connected_at,
          .peer = sender.peer,
          .armed = safety::is_armed(machine_.guard.phase()),
          .arming = safety::is_arming(machine_.guard.phase()),
          .model = keys.model,
          .floor_percent = keys.floor_percent(),
          .curve = keys.curve.name,
          .gamma = keys.corner_gamma,
          .modals = protocol::parser_state(machine_.interpreter.state()),
          .overrides = machine_.cycle.planner().overrides()};
}

}  // namespace gfpulse::machine
