#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gfpulse::explore {

// A drill in pieces. Whichever settings and actions are left out, the rest is a drill that a sound controller
// passes.
struct Scenario {
  int microsteps = 8;
  std::vector<std::string> settings;  // One line each, ahead of the controller's start.
  std::vector<std::string> actions;   // A line, or a few that belong together.
  bool recovers = true;               // In the end the faults cease, and the machine must cut again.
};

// The same on every platform.
Scenario scenario_of(std::uint64_t seed);

std::string drill_text(const Scenario& scenario, std::string_view id, std::string_view purpose);

// That of `scenario_of(seed)`.
std::string drill_text(std::uint64_t seed);

// The section of a drill's text in which the machine must cut again.
inline constexpr std::string_view recovery_section = "recovery";

}  // namespace gfpulse::explore
