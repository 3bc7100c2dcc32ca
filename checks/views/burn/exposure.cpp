#include "checks/views/burn/exposure.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace gfpulse::views {
namespace {

constexpr double darkest_over_full = 4;

// The doses of the two kinds of burn.
struct Survey {
  static constexpr std::size_t area_stride = 4;

  std::vector<float> areas;  // Inside engravings: a sample, of one cell in area_stride each way.
  std::vector<float> lines;  // Along the crests of lines that stand alone.
};

// The last test leaves out the fringes of a burn, which can have faint crests that run steeply downhill.
bool is_crest(const float* cell, std::ptrdiff_t across, std::ptrdiff_t along, std::ptrdiff_t reach) {
  return std::max(cell[across * reach], cell[-across * reach]) * 8 < *cell &&
         std::max(cell[across], cell[-across]) <= *cell &&
         std::max(cell[along], cell[-along]) < *cell * 1.25F;
}

float least_around(const float* cell, std::ptrdiff_t right, std::ptrdiff_t down) {
  return std::min({*cell, cell[right], cell[-right], cell[down], cell[-down], cell[down + right],
                   cell[down - right], cell[right - down], cell[-right - down]});
}

Survey survey(const Raster<float>& doses, std::size_t reach) {
  const auto right = static_cast<std::ptrdiff_t>(reach);
  const auto width = static_cast<std::ptrdiff_t>(doses.width);
  Survey found;
  for (std::size_t row = reach; row + reach < doses.height; ++row) {
    for (std::size_t column = reach; column + reach < doses.width; ++column) {
      const float* cell = &doses.cells[row * doses.width + column];
      if (*cell == 0) {
        continue;
      }
      if (is_crest(cell, 1, width, right) || is_crest(cell, width, 1, right)) {
        found.lines.push_back(*cell);
      } else if (row % Survey::area_stride == 0 && column % Survey::area_stride == 0) {
        if (const float least = least_around(cell, right, right * width); least * 4 > *cell) {
          found.areas.push_back(least);
        }
      }
    }
  }
  return found;
}

double quantile(std::vector<float>& values, double share) {
  const auto nth = values.begin() + static_cast<std::ptrdiff_t>(static_cast<double>(values.size()) * share);
  std::ranges::nth_element(values, nth);
  return *nth;
}

}  // namespace

Exposure Exposure::suiting(const Raster<float>& doses, std::size_t reach) {
  Survey found = survey(doses, reach);
  const std::size_t area_cells = found.areas.size() * Survey::area_stride * Survey::area_stride;

  // An engraving gets a nearly straight curve, bent only as far as the lines beside it need.
  if (area_cells > found.lines.size()) {
    const double full = quantile(found.areas, 0.99);
    const double faint = found.lines.empty() ? full : quantile(found.lines, 0.25);
    return {full, std::clamp(faint * 3, full / 4, full * 4)};
  }
  if (found.lines.empty()) {
    const double full = std::ranges::max(doses.cells);
    return {full, full};
  }
  const double full = quantile(found.lines, 0.9);
  return {full, std::max(quantile(found.lines, 0.05) / 2, full / 500)};
}

Raster<Tone> Exposure::apply(const Raster<float>& doses) const {
  Raster<Tone> tones{doses.corner, doses.cell_mm, doses.width, doses.height};
  tones.cells.resize(doses.cells.size());
  if (full_dose == 0) {
    return tones;
  }

  // Indexed by the root of the dose, since the curve is steepest near zero.
  constexpr std::size_t last = 2047;
  const double dose_per_square = full_dose * darkest_over_full / (last * last);
  std::array<Tone, last + 1> table{};
  for (std::size_t index = 0; index <= last; ++index) {
    const double dose = static_cast<double>(index * index) * dose_per_square;
    const double tone = dose <= full_dose
                            ? full_tone * std::log1p(dose / knee_dose) / std::log1p(full_dose / knee_dose)
                            : full_tone + (darkest_tone - full_tone) * std::log(dose / full_dose) /
                                              std::log(darkest_over_full);
    table[index] = static_cast<Tone>(std::lround(tone));
  }

  const auto squares_per_dose = static_cast<float>(1 / dose_per_square);
  std::ranges::transform(doses.cells, tones.cells.begin(), [&](float dose) {
    return table[static_cast<std::uint16_t>(std::min(std::sqrt(dose * squares_per_dose), float{last}))];
  });
  return tones;
}

}  // namespace gfpulse::views
