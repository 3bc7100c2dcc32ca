#pragma once

#include <string>
#include <vector>

#include "bench/speed/options.hpp"

namespace gfpulse::speed {

std::vector<std::string> group_names();

// Measures the chosen groups, or all if none is chosen, and prints each row as it is measured. Returns 0 if
// every target is met, 1 if one is missed, and 2 if something could not be measured.
int run_benchmark(const BenchmarkOptions& options, const std::vector<std::string>& chosen);

}  // namespace gfpulse::speed
