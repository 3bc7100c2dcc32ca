#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "bench/speed/row.hpp"

namespace gfpulse::speed {

struct BenchmarkOptions {
  std::filesystem::path gfpulse;
  std::filesystem::path gfcontroller;
  std::filesystem::path gfspeed;
  std::filesystem::path peer_controller;  // Either peer may be left empty.
  std::filesystem::path peer_renderer;    // Takes the path of a job.
  std::vector<std::string> groups;        // None means all.
  std::uint32_t seed = 1;
  int rounds = 5;
  std::uintmax_t dump_megabytes = 1000;
};

using Report = std::function<void(const Row&)>;

std::vector<std::string> group_names();

// Prints each row as it is measured. Returns 0 if every target is met, 1 if one is missed, and 2 if something
// could not be measured.
int run_benchmark(const BenchmarkOptions& options);

}  // namespace gfpulse::speed
