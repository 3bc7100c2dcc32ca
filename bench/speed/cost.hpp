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

// A command that ends with a higher status has not done the work, so it has no cost: that throws.
Cost cost_of(const Command& command, int highest_status = 0);

// The commands take turns, so that a slow spell of the machine falls on all alike. Each gets its medians.
std::vector<Cost> median_costs(const std::vector<Command>& commands, int rounds, int highest_status = 0);

double median(std::vector<double> values);

}  // namespace gfpulse::speed
