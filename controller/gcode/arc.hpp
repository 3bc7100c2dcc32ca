#pragma once

#include "controller/gcode/reading.hpp"

namespace gfpulse::gcode {

// Validates G2 and G3.
void read_arc(Reading& line);

}  // namespace gfpulse::gcode
