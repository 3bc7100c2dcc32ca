#pragma once

#include "controller/gcode/block.hpp"
#include "controller/gcode/dialect.hpp"
#include "controller/gcode/plan.hpp"
#include "controller/gcode/refusal.hpp"

namespace gfpulse::gcode {

// The second step: what a block means in a state. The result is of no use if the block is refused.
Plan validate(const Block& block, const State& state, const Dialect& dialect, Refusal& refusal);

Move validate_jog(const Block& block, const State& state, const Dialect& dialect, Refusal& refusal);

}  // namespace gfpulse::gcode
