#pragma once

#include <vector>

#include "controller/gcode/reading.hpp"

namespace gfpulse::gcode {

// Validates G73, G81 to G83, G85, G86 and G89.
void read_cycle(Reading& line);

// Appends the moves and dwells of a cycle that begins at `position`, and returns where they end.
Point expand(const Drilling& drilling, Motion motion, const Point& position, std::vector<Action>& out);

}  // namespace gfpulse::gcode
