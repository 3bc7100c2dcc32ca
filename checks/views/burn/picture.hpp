#pragma once

#include <string>

#include "checks/views/burn/dose_grid.hpp"
#include "checks/views/burn/raster.hpp"

namespace gfpulse::views {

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
