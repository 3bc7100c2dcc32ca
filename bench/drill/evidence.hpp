#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "bench/drill/run.hpp"

namespace gfpulse::drill {

// Every event in order, one a line, with its time from the first.
std::string transcript_of(const Record& record);

// Writes into `folder` the drill, its transcript, its sidebands and, for each process, the dump and the job.
void keep_evidence(const Drill& drill, const Result& result, const std::filesystem::path& folder);

// One line of JSON that records a run of a drill.
std::string log_line(const Drill& drill, const Result& result, std::string_view target);

}  // namespace gfpulse::drill
