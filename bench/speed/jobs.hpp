#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The jobs that the speed targets are stated for. A seed gives the same text everywhere.
namespace gfpulse::speed {

inline constexpr int full_vector_rings = 400;
inline constexpr int full_raster_rows = 100;

// Rings of 120 sides and radius 40 mm, at M4 S600 F6000.
std::string vector_job(std::uint32_t seed, int rings);

// Rows of 100 mm in both directions, at M4 F12000, with a new S for each pixel.
std::string raster_job(std::uint32_t seed, int rows, int pixels = 1000);

inline constexpr std::string_view small_job = "M3 S500\nG1 X10 F1200\nY10\nX0\nY0\nM5\n";

struct Input {
  std::string job;
  std::string conf;
  std::string dump;  // If it is not to be rendered from the job.
};

struct InputKind {
  std::string_view name;
  Input (*make)(std::uint32_t seed, int size);
};

// Inputs that nothing was tuned to. The size is about their megabytes of stream.
std::vector<InputKind> unusual_inputs();

}  // namespace gfpulse::speed
