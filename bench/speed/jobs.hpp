#pragma once

#include <cstdint>
#include <string>

// The jobs that the speed targets are stated for. A seed gives the same text everywhere.
namespace gfpulse::speed {

// 400 rings of 120 sides and radius 40 mm, at M4 S600 F6000.
std::string vector_job(std::uint32_t seed);

// 100 rows of 1000 pixels of 0.1 mm in both directions, at M4 F12000, with a new S for each pixel.
std::string raster_job(std::uint32_t seed);

}  // namespace gfpulse::speed
