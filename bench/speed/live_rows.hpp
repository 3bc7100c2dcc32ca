#pragma once

#include "bench/speed/benchmark.hpp"

// The rows that measure a controller on the wall clock: ours, and then the peer in the same way.
namespace gfpulse::speed {

void measure_load(const BenchmarkOptions& options, const Report& report);
void measure_answers(const BenchmarkOptions& options, const Report& report);
void measure_stall(const BenchmarkOptions& options, const Report& report);
void measure_motion(const BenchmarkOptions& options, const Report& report);

}  // namespace gfpulse::speed
