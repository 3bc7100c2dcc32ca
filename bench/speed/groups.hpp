#pragma once

#include <functional>
#include <string_view>

#include "bench/speed/options.hpp"
#include "bench/speed/row.hpp"

// Each function measures one group of rows, and throws if it cannot.
namespace gfpulse::speed {

// Takes each result as soon as it is known.
struct Report {
  std::function<void(const Row&)> row;
  std::function<void(std::string_view)> appendix;  // Markdown, to stand after the last row.
};

// gfpulse's commands, timed as whole processes.
void measure_checking(const BenchmarkOptions& options, const Report& report);
void measure_jobs(const BenchmarkOptions& options, const Report& report);
void measure_drills(const BenchmarkOptions& options, const Report& report);
void measure_exploring(const BenchmarkOptions& options, const Report& report);

// A controller on the wall clock: ours, and then the peer in the same way.
void measure_load(const BenchmarkOptions& options, const Report& report);
void measure_answers(const BenchmarkOptions& options, const Report& report);
void measure_stall(const BenchmarkOptions& options, const Report& report);
void measure_motion(const BenchmarkOptions& options, const Report& report);

// Every command, on inputs that nothing was tuned to and on a tenth of each. The rows are the slowest answer
// to a small job and the worst growth, and the appendix has all the times.
void measure_wide(const BenchmarkOptions& options, const Report& report);

}  // namespace gfpulse::speed
