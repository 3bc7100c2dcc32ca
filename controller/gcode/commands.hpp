#pragma once

#include "controller/gcode/block.hpp"
#include "controller/gcode/dialect.hpp"
#include "controller/gcode/refusal.hpp"

namespace gfpulse::gcode {

// Adds a G or M word to the block, if the dialect has it and the block has room for it.
void add_command(char letter, double value, PackageCodes package_codes, Block& block, Refusal& refusal);

}  // namespace gfpulse::gcode
