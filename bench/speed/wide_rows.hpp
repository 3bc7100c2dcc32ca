#pragma once

#include "bench/speed/benchmark.hpp"

namespace gfpulse::speed {

// Times every command on inputs that nothing was tuned to, and on a tenth of each. Reports the slowest answer
// to a small job and the worst growth, and then prints all the times.
void measure_wide(const BenchmarkOptions& options, const Report& report);

}  // namespace gfpulse::speed
