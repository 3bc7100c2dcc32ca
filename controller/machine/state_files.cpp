#include "controller/machine/state_files.hpp"

#include <utility>

#include "controller/protocol/answers.hpp"
#include "controller/protocol/replies.hpp"

namespace gfpulse::machine {
namespace {

// A raster changes the parser's state with every line.
constexpr Duration look_period = std::chrono::milliseconds(200);
constexpr Duration heartbeat = std::chrono::seconds(5);

}  // namespace

void StateFiles::advance() {
  if (machine_.options.reports_state) {
    publish_settings();
    publish_state();
  }
}

Instant StateFiles::next_deadline() const {
  if (!published_at_) {
    return never;
  }
  return unseen_changes_ ? next_look_ : *published_at_ + heartbeat;
}

void StateFiles::publish_settings() {
  const double floor = machine_.guard.keys().floor_percent();
  if (published_revision_ != machine_.settings_revision || published_floor_ != floor) {
    published_revision_ = machine_.settings_revision;
    published_floor_ = floor;
    machine_.files.write(link::File::settings_report, protocol::settings_report(machine_.settings));
  }
}

void StateFiles::publish_state() {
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

protocol::StateReport StateFiles::state_report() const {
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
