#pragma once

#include "controller/gcode/reading.hpp"

namespace gfpulse::gcode {

// Validates the commands that set or use coordinate systems: G10, G28, G30, G43.1, G49 to G59.3 and G92.
void read_offsets(Reading& line);

}  // namespace gfpulse::gcode
