#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "checks/result.hpp"

namespace gfpulse::cli {

// The options of every command that judges. "-" for a file is standard output.
struct ReportOptions {
  std::string junit;
  std::string json;
  bool tap = false;
  bool every_case = true;  // On the terminal, list the cases that passed too.
};

// To standard output. Throws if it cannot be written.
void print(std::string_view text);

// One line to standard error.
void complain(std::string_view message);

// Throws if the options cannot all be met.
void validate(const ReportOptions& options);

// Prints the results, replaces the report files, and returns the exit status.
int publish(std::span<const checks::Suite> suites, const ReportOptions& options);

// Publishes the one suite that `judge` makes. If it throws, the message is printed and the reports carry it
// as an error, so that no earlier, green report is left standing. Either way, `draw` gets the suite last.
int publish_attempt(const std::string& id, const ReportOptions& options,
                    const std::function<checks::Suite()>& judge,
                    const std::function<void(const checks::Suite&)>& draw);

}  // namespace gfpulse::cli
