#pragma once

#include <span>
#include <string>

#include "checks/result.hpp"

// Each returns a whole report. Whatever bytes the suites hold, they stay text in it.
namespace gfpulse::checks {

struct TerminalStyle {
  bool colour = false;
  bool every_case = true;  // Otherwise a suite that passed takes one line, and others show what went wrong.
};

std::string terminal_report(std::span<const Suite> suites, TerminalStyle style);
std::string junit_report(std::span<const Suite> suites);
std::string tap_report(std::span<const Suite> suites);
std::string json_report(std::span<const Suite> suites);

}  // namespace gfpulse::checks
