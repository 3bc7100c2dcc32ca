#pragma once

#include "controller/gcode/reading.hpp"

namespace gfpulse::gcode {

// Validates what a line asks of the machine apart from motion: G4, G65, M48 to M51, M61 and M98 upward.
void read_requests(Reading& line);

}  // namespace gfpulse::gcode
