#pragma once

#include "controller/machine/machine.hpp"

// The actions of a G-code line that are not motion. Most wait for the moves before them.
namespace gfpulse::machine {

Procedure perform(Machine& machine, gcode::Dwell dwell);
Procedure perform(Machine& machine, gcode::SetCoolant coolant);
Procedure perform(Machine& machine, gcode::Pause pause);
Procedure perform(Machine& machine, gcode::ProgramEnd end);
Procedure perform(Machine& machine, gcode::Message message);
Procedure perform(Machine& machine, gcode::OffsetsChanged change);
Procedure perform(Machine& machine, gcode::EnableOverrides enable);
Procedure perform(Machine& machine, gcode::WriteSetting write);
Procedure perform(Machine& machine, gcode::ReloadLaserKeys reload);
Procedure perform(Machine& machine, gcode::SetTray tray);
Procedure perform(Machine& machine, gcode::PackageCode code);

// `sender` is the generation of the sender whose line it is.
Procedure set_laser(Machine& machine, gcode::Laser laser, std::int64_t sender);

}  // namespace gfpulse::machine
