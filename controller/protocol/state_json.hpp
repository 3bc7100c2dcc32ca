#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "controller/config/config.hpp"
#include "controller/gcode/actions.hpp"
#include "controller/protocol/machine_state.hpp"
#include "controller/protocol/status.hpp"
#include "controller/settings/alarm.hpp"
#include "sink/pulse/time.hpp"

// What the supervisor reads. It searches these lines as text, so the order of the keys is part of the format.
namespace gfpulse::protocol {

struct PortState {
  struct Wait {
    std::int64_t sequence;
    gcode::PackageCode code;
  };

  MachineState state = MachineState::idle;
  bool sender = false;
  bool port_jog = false;
  bool released = false;
  Point position{};
  bool homed_x = false;
  bool homed_y = false;
  bool envelope_open = false;
  std::optional<Wait> wait;
  bool sender_out = false;
  bool tray_out = false;
};

// The port's reply to `state`, with its LF.
std::string port_state_line(const PortState& state);

// Equal reports differ only in their times, so compare them to see whether grbl.state is due.
struct StateReport {
  MachineState state = MachineState::idle;
  settings::Alarm alarm = settings::Alarm::none;
  bool connected = false;
  std::int64_t generation = 0;
  Instant connected_at{};
  std::string peer;
  bool armed = false;
  bool arming = false;
  config::PowerModel model = config::PowerModel::density;
  double floor_percent = 0;
  std::string curve;
  double gamma = 0;
  std::string modals;  // From `parser_state`.
  Overrides overrides;

  bool operator==(const StateReport&) const = default;
};

// The text of grbl.state, with its LF.
std::string state_report_line(const StateReport& report, Instant now);

}  // namespace gfpulse::protocol
