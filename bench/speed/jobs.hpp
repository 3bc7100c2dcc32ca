#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// The jobs that the speed targets are stated for. A seed gives the same text everywhere.
namespace gfpulse::speed {

// 400 rings of 120 sides and radius 40 mm, at M4 S600 F6000.
std::string vector_job(std::uint32_t seed);

// Rows of 100 mm in both directions, at M4 F12000, with a new S for each pixel.
std::string raster_job(std::uint32_t seed, int rows = 100, int pixels = 1000);

inline constexpr std::string_view small_job = "M3 S500\nG1 X10 F1200\nY10\nX0\nY0\nM5\n";

// Cuts of 1 mm along X, and up to a half along Y, at 20 mm/min.
std::string slow_job(std::uint32_t seed, int cuts);

// Half circles of 0.1 to 0.5 mm radius, end to end.
std::string arcs_job(std::uint32_t seed, int arcs);

// Dashes of 0.1 mm, each between an M3 and an M5.
std::string toggles_job(std::uint32_t seed, int dashes);

// Random bytes, which break most rules all the time.
std::string noise_dump(std::uint32_t seed, int bytes);

}  // namespace gfpulse::speed
