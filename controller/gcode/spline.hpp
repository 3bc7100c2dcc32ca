#pragma once

#include <vector>

#include "controller/gcode/reading.hpp"

namespace gfpulse::gcode {

// Validates G5 and G5.1.
void read_spline(Reading& line);

// Appends chords that stay within spline_tolerance_mm of the curve.
void expand(const Spline& spline, std::vector<Action>& out);

}  // namespace gfpulse::gcode
