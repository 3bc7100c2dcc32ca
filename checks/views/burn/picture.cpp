#include "checks/views/burn/picture.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "checks/views/burn/exposure.hpp"

namespace gfpulse::views {
namespace {

// The standard deviation of the beam's profile: a spot about 0.2 mm across.
constexpr double beam_sigma_mm = 0.05;

// A Gaussian this wide, as a share of the pitch, leaves a ripple of about 1 % across the rows.
constexpr double sigma_per_pitch = 0.5;

std::vector<float> gaussian(double sigma_cells) {
  const int radius = static_cast<int>(std::ceil(3 * sigma_cells));
  std::vector<float> weights;
  for (int cell = -radius; cell <= radius; ++cell) {
    weights.push_back(static_cast<float>(std::exp(-cell * cell / (2 * sigma_cells * sigma_cells))));
  }
  const float sum = std::accumulate(weights.begin(), weights.end(), 0.0F);
  std::ranges::transform(weights, weights.begin(), [sum](float weight) { return weight / sum; });
  return weights;
}

void add_scaled(float* sum, std::span<const float> values, float weight) {
  for (const float value : values) {
    *sum++ += value * weight;
  }
}

// In place, holding only as many rows aside as there are weights. The margin must be that wide too.
void blur(Raster<float>& doses, std::span<const float> weights) {
  const std::size_t taps = weights.size();
  const std::size_t radius = taps / 2;
  const std::size_t inner = doses.width - 2 * radius;
  std::vector<std::vector<float>> recent(taps, std::vector<float>(inner));
  for (std::size_t row = radius; row < doses.height; ++row) {
    std::vector<float>& across = recent[row % taps];
    std::ranges::fill(across, 0.0F);
    for (std::size_t tap = 0; tap < taps; ++tap) {
      add_scaled(across.data(), {&doses.cells[row * doses.width + tap], inner}, weights[tap]);
    }
    float* const finished = &doses.cells[(row - radius) * doses.width + radius];
    std::fill_n(finished, inner, 0.0F);
    for (std::size_t tap = 0; tap < taps; ++tap) {
      add_scaled(finished, recent[(row + 1 + tap) % taps], weights[tap]);
    }
  }
}

}  // namespace

Picture develop(const DoseGrid& grid, double pitch_mm) {
  const double sigma_cells = std::max(beam_sigma_mm, pitch_mm * sigma_per_pitch) / grid.cell_mm();
  const std::vector<float> weights = gaussian(sigma_cells);
  const std::size_t reach = weights.size() / 2 + 2;
  Raster<float> doses = grid.doses(2 * reach + grid.span() / 50);
  blur(doses, weights);
  const Exposure exposure = Exposure::suiting(doses, reach);
  return {exposure.apply(doses), exposure.full_dose};
}

Raster<Tone> halved(const Raster<Tone>& tones) {
  Raster<Tone> half{tones.corner, tones.cell_mm * 2, tones.width / 2, tones.height / 2};
  half.cells.reserve(half.width * half.height);
  for (std::size_t row = 0; row < half.height; ++row) {
    const Tone* upper = &tones.cells[2 * row * tones.width];
    for (std::size_t column = 0; column < half.width; ++column, upper += 2) {
      const Tone* lower = upper + tones.width;
      half.cells.push_back(static_cast<Tone>((upper[0] + upper[1] + lower[0] + lower[1] + 2) / 4));
    }
  }
  return half;
}

}  // namespace gfpulse::views
