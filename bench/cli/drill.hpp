#pragma once

#include <string>
#include <vector>

#include "bench/cli/reporting.hpp"

namespace gfpulse::cli {

struct DrillOptions {
  std::vector<std::string> files;  // None means the built-in drills.
  std::vector<std::string> patterns;
  bool list = false;
  std::string conf;

  std::string spawn;
  std::string connect;
  std::string dump;
  std::vector<std::string> without;  // Names of abilities.
  bool allow_fire = false;
  std::size_t jobs = 0;  // 0 picks a number that suits the target.

  std::string keep;
  std::string log;
  ReportOptions reports{.every_case = false};
};

int run_drills(const DrillOptions& options);

}  // namespace gfpulse::cli
