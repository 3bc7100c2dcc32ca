#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "checks/views/plane.hpp"

namespace gfpulse::views {

// A rectangle of square cells on the bed, row by row from the back-left.
template <class Cell>
struct Raster {
  Xy corner;  // The back-left corner of the first cell.
  double cell_mm = 0;
  std::size_t width = 0;
  std::size_t height = 0;
  std::vector<Cell> cells;
};

using Tone = std::uint8_t;  // 0 is unburnt. More energy per area never gives a lighter tone.

inline constexpr Tone full_tone = 108;  // The darkest part of an engraving. Those above are left for cuts.
inline constexpr Tone darkest_tone = 127;

}  // namespace gfpulse::views
