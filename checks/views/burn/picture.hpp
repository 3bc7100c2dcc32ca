#pragma once

#include <cstdint>
#include <string>

#include "checks/views/burn/dose_grid.hpp"

namespace gfpulse::views {

using Tone = std::uint8_t;  // 0 is unburnt. More energy per area never gives a lighter tone.

inline constexpr Tone full_tone = 108;  // The darkest part of an engraving. Those above are left for cuts.
inline constexpr Tone darkest_tone = 127;

// The burn as seen from above by someone at the front of the machine: X to the right, Y downward.
struct Picture {
  Raster<Tone> tones;
  double full_dose_s_mm2 = 0;  // The seconds of full power that give full_tone. 0 if nothing burned.
};

// Widens the beam until rows `pitch_mm` apart merge, and chooses the tones to suit the burn.
Picture develop(const DoseGrid& grid, double pitch_mm);

// Half as many pixels each way.
Raster<Tone> halved(const Raster<Tone>& tones);

// The bytes of a PNG file.
std::string png_of(const Raster<Tone>& tones);

}  // namespace gfpulse::views
