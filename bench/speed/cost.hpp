#pragma once

#include <string>
#include <vector>

namespace gfpulse::speed {

using Command = std::vector<std::string>;

// Of a whole process, with the children that it waited for.
struct Cost {
  double cpu_ms = 0;  // User and system.
  double wall_ms = 0;
  double peak_mb = 0;
};

// Whether status 1, a verdict of FAIL, shows that the work was done. Status 0 always does.
enum class Failing { refused, allowed };

// A command that has not done the work has no cost: that throws.
Cost cost_of(const Command& command, Failing failing = Failing::refused);

// The commands take turns, so that a slow spell of the machine falls on all alike. Each gets its medians.
std::vector<Cost> median_costs(const std::vector<Command>& commands, int rounds,
                               Failing failing = Failing::refused);

double median(std::vector<double> values);

}  // namespace gfpulse::speed
