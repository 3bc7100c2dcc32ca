#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "checks/result.hpp"

namespace gfpulse::cli {

// The options of every command that judges. "-" for a file is standard output.
struct ReportOptions {
  std::string junit;
  std::string json;
  bool tap = false;
  bool every_case = true;  // On the terminal, list the cases that passed too.
};

// A line of a suite's notes, in two columns.
std::string note(std::string_view label, std::string_view text);

using Draw = std::function<void(const checks::Suite&)>;

// Replaces the report files with the suites that `judge` makes, gives the first to `draw`, prints them, and
// returns the exit status. If `judge` throws, the message is printed and the reports carry it as an error of
// the suite `id`, so that no earlier, green report is left standing.
int publish_suites(const std::string& id, const ReportOptions& options,
                   const std::function<std::vector<checks::Suite>()>& judge, const Draw& draw = {});

// The same for one suite, which gets the id and the time that `judge` took.
int publish_suite(const std::string& id, const ReportOptions& options,
                  const std::function<checks::Suite()>& judge, const Draw& draw = {});

}  // namespace gfpulse::cli
