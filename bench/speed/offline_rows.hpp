#pragma once

#include "bench/speed/benchmark.hpp"

// The rows that time gfpulse's commands as whole processes.
namespace gfpulse::speed {

void measure_checking(const BenchmarkOptions& options, const Report& report);
void measure_jobs(const BenchmarkOptions& options, const Report& report);
void measure_drills(const BenchmarkOptions& options, const Report& report);
void measure_exploring(const BenchmarkOptions& options, const Report& report);

}  // namespace gfpulse::speed
