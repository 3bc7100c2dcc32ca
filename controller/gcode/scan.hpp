#pragma once

#include <string_view>

#include "controller/gcode/block.hpp"
#include "controller/gcode/dialect.hpp"
#include "controller/gcode/refusal.hpp"

namespace gfpulse::gcode {

// The first step: from the text of a line to its words. The block keeps a view of `line`.
Block scan(std::string_view line, ScanOptions options, Refusal& refusal);

}  // namespace gfpulse::gcode
