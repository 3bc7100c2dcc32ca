#pragma once

#include <vector>

#include "bench/drill/record/record.hpp"
#include "checks/result.hpp"

namespace gfpulse::drill {

// The rules of the stream, the job and the timeline, each with its worst outcome in any process.
std::vector<checks::Case> judge_record(const Record& record);

}  // namespace gfpulse::drill
