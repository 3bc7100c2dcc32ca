#pragma once

#include "controller/machine/machine.hpp"
#include "controller/protocol/system_command.hpp"

namespace gfpulse::machine {

// Carries out a `$` line, from the sender or on behalf of the controller port.
Procedure run_system_command(Machine& machine, const protocol::SystemCommand& command);

}  // namespace gfpulse::machine
