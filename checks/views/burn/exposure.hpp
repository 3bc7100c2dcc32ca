#pragma once

#include "checks/views/burn/raster.hpp"

namespace gfpulse::views {

// The curve from dose to tone. A cut can get a hundred times the dose of the engraving beside it, so no
// fixed scale would show both.
struct Exposure {
  double full_dose = 0;  // Gives full_tone. 0 if nothing burned.
  double knee_dose = 0;  // Tone grows in step with the dose below this, and with its logarithm above.

  // `reach` is the distance in cells at which a single line has faded. The margin must be as wide.
  static Exposure suiting(const Raster<float>& doses, std::size_t reach);

  Raster<Tone> apply(const Raster<float>& doses) const;
};

}  // namespace gfpulse::views
