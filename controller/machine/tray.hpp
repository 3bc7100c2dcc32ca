#pragma once

#include "controller/machine/machine.hpp"

namespace gfpulse::machine {

// Shifts Z for the crumb tray's removal or return. Answers `file_unopenable`, and changes nothing, if the
// marker cannot be saved or the head does not stop.
Procedure switch_tray(Machine& machine, bool out);

}  // namespace gfpulse::machine
