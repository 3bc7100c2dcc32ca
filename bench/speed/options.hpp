#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "bench/speed/jobs.hpp"

namespace gfpulse::speed {

// How much work the measurements do. The targets are stated for the defaults.
struct Sizes {
  int rounds = 5;
  std::uintmax_t dump_megabytes = 1000;
  int vector_rings = full_vector_rings;
  int raster_rows = full_raster_rows;
  std::string drills = "*";  // A pattern of ids.
  int scenarios = 2000;
  std::vector<InputKind> wide_inputs = unusual_inputs();

  std::chrono::milliseconds sample{1000};  // A live controller is watched in stretches of this length.
  int latency_runs = 3;                    // A latency varies with where in its cycle the controller is met.
  std::vector<int> stalls_ms{5, 10, 20, 50, 100, 150, 175, 200};
};

struct BenchmarkOptions {
  std::filesystem::path gfpulse;
  std::filesystem::path gfcontroller;
  std::filesystem::path gfspeed;
  std::filesystem::path peer_controller;  // Either peer may be left empty.
  std::filesystem::path peer_renderer;    // Takes the path of a job.
  std::uint32_t seed = 1;
  Sizes sizes;

  std::string vector_job() const { return speed::vector_job(seed, sizes.vector_rings); }
  std::string raster_job() const { return speed::raster_job(seed, sizes.raster_rows); }
};

}  // namespace gfpulse::speed
