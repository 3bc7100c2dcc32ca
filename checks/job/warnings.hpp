#pragma once

#include <vector>

#include "checks/result.hpp"
#include "checks/setup.hpp"

namespace gfpulse::checks {

// What is doubtful about `setup.job` itself, with no stream: one finding for each kind of doubt, at the first
// line that raises it. JobJudge gives the same without reading the job a second time.
std::vector<Finding> job_warnings(const Setup& setup);

}  // namespace gfpulse::checks
