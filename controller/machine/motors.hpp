#pragma once

#include "controller/machine/machine.hpp"

// Letting the operator push the head by hand.
namespace gfpulse::machine {

Procedure release_motors(Machine& machine);   // $MD
Procedure energize_motors(Machine& machine);  // $ME

// Turns the currents back on, if they are off, and leaves the alarm to the caller.
Procedure restore_currents(Machine& machine);

// The answer to a command that cannot run while the motors are released.
Error refuse_while_released(Machine& machine);

}  // namespace gfpulse::machine
