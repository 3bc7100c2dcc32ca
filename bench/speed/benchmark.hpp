#pragma once

#include <cstdint>
#include <filesystem>

namespace gfpulse::speed {

struct BenchmarkOptions {
  std::filesystem::path gfpulse;
  std::filesystem::path gfspeed;
  std::uint32_t seed = 1;
  int rounds = 5;
  std::uintmax_t dump_megabytes = 500;
};

// Times gfpulse's commands as whole processes, and prints a table for each kind of work.
void run_benchmark(const BenchmarkOptions& options);

}  // namespace gfpulse::speed
