#pragma once

#include <string>
#include <string_view>

#include "bench/drill/language/drill.hpp"
#include "bench/drill/record/record.hpp"
#include "bench/drill/targets/target.hpp"
#include "checks/result.hpp"

namespace gfpulse::drill {

struct Result {
  checks::Suite suite;  // Its `seconds` are the machine's: virtual ones in virtual time.
  Record record;
  std::string version;  // What the controller says of itself, if it was asked.
};

struct RunOptions {
  std::string config;  // The forgefirm.conf that each drill starts with, or that a running controller has.
  bool asks_version = false;  // Sends `$I` after the drill's last line.
};

// The case that says why a drill ended early, if it did.
inline constexpr std::string_view ending_case_name = "runs to its end";

// Runs a drill on a new target and judges it. Whatever goes wrong is in the cases: one for each expectation,
// two for the drill as a whole, and one for each rule. Drills may run on several threads at once.
Result run_drill(const Drill& drill, const TargetKind& kind, const RunOptions& options = {});

}  // namespace gfpulse::drill
