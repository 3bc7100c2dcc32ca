#pragma once

#include <functional>

#include "bench/explore/scenario.hpp"

namespace gfpulse::explore {

// A scenario that still fails, and from which no one setting, action or line of G-code can be taken.
Scenario shrink(Scenario scenario, const std::function<bool(const Scenario&)>& still_fails);

}  // namespace gfpulse::explore
