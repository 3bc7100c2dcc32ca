#pragma once

#include <span>
#include <string>

#include "checks/result.hpp"

namespace gfpulse::cli {

// The options of every command that judges. "-" for a file is standard output.
struct ReportOptions {
  std::string junit;
  std::string json;
  bool tap = false;
  bool every_case = true;  // On the terminal, list the cases that passed too.
};

// Prints the results, replaces the report files, and returns the exit status.
int publish(std::span<const checks::Suite> suites, const ReportOptions& options);

}  // namespace gfpulse::cli
