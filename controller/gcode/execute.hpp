#pragma once

#include <vector>

#include "controller/gcode/block.hpp"
#include "controller/gcode/plan.hpp"

namespace gfpulse::gcode {

// The last step, and the only one that changes anything: carries out the plan of an accepted block.
void execute(const Block& block, const Plan& plan, State& state, std::vector<Action>& out);

}  // namespace gfpulse::gcode
