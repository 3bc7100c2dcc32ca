#pragma once

#include <vector>

#include "checks/rule.hpp"

namespace gfpulse::checks {

// Every rule, in the order of the reports: those of the stream, of the job, and of the timeline.
std::vector<Rule> catalogue();

}  // namespace gfpulse::checks
