#pragma once

#include "controller/machine/machine.hpp"

// The machine has no home switches. The operator places the head, or a command finds it with the lid camera.
namespace gfpulse::machine {

// $H, in the mode that the configuration names.
Procedure home(Machine& machine);

// Ends the homing command if it still runs, and takes the device back. The position then counts as unchanged.
Procedure end_camera_home(Machine& machine);

}  // namespace gfpulse::machine
