#pragma once

#include <cstdint>
#include <string>

#include "bench/cli/reporting.hpp"

namespace gfpulse::cli {

struct ExploreOptions {
  std::uint64_t seed = 1;
  std::size_t count = 1000;
  bool print = false;
  std::size_t jobs = 0;  // 0 means one for each core.
  std::string keep;
  ReportOptions reports;
};

int run_exploration(const ExploreOptions& options);

}  // namespace gfpulse::cli
