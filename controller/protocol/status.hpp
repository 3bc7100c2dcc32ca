#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "controller/gcode/state.hpp"
#include "controller/protocol/machine_state.hpp"
#include "controller/protocol/overrides.hpp"
#include "controller/settings/alarm.hpp"
#include "controller/settings/settings.hpp"

namespace gfpulse::protocol {

// The machine at one instant. Offsets and modes come from the interpreter's state.
struct Status {
  MachineState state = MachineState::idle;
  int substate = 0;  // Hold:0 is at rest and Hold:1 braking; Door:0 closed, Door:1 ajar and Door:2 braking.
  settings::Alarm alarm = settings::Alarm::none;
  Point position{};  // In machine coordinates.
  std::size_t free_blocks = 0;
  std::size_t free_bytes = 0;
  std::int32_t line_number = 0;  // The N word of the move under way, or 0.
  double speed_mm_min = 0;
  double power = 0;  // S as applied.
  Overrides overrides;
  gcode::Laser laser = gcode::Laser::off;
  bool flood = false;
  bool homed = false;  // X and Y.
};

// Writes status reports. Fields that rarely change go out when they do, and every so many reports.
class StatusReporter {
 public:
  // The answer to `?`, with its line end.
  std::string report(const Status& status, const gcode::State& parser, const settings::Settings& settings);

  // The answer to 0x87: every field.
  std::string full_report(const Status& status, const gcode::State& parser,
                          const settings::Settings& settings);

  // After a reset, and for a new sender: the next two reports carry the overrides and the work offset.
  void restart();

 private:
  // What the sender was last told.
  struct Told {
    Point work_offset{};
    bool inches = false;
    std::size_t coordinate_system = 0;
    Overrides overrides;
    std::string accessories;
    std::string scaled_axes;
    bool homed = false;
  };

  static Told facts_of(const Status& status, const gcode::State& parser, const settings::Settings& settings);

  std::string rare_fields(const Told& now, bool busy, const settings::Settings& settings);

  Told told_;
  std::string told_parser_state_;
  bool fresh_ = true;
  int reports_to_offset_ = 0;
  int reports_to_overrides_ = 0;
};

}  // namespace gfpulse::protocol
