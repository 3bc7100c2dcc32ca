#include "checks/views/burn/dose_grid.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace gfpulse::views {
namespace {

// At 0.15 mm a cell, this holds the whole bed.
constexpr std::size_t widest_grid = 4096;
constexpr std::size_t tallest_grid = 2048;

// Rows a power of two apart would compete for the same few lines of the cache.
constexpr std::size_t row_padding = 16;

struct Spline {
  static constexpr int cells = 4;

  std::int64_t first;
  std::array<float, cells> weights;
};

Spline spline_at(double cell) {
  auto below = static_cast<std::int64_t>(cell);
  below -= cell < static_cast<double>(below) ? 1 : 0;
  const auto t = static_cast<float>(cell - static_cast<double>(below));
  const auto far = [](float u) { return u * u * u * (1.0F / 6); };
  const auto near = [](float u) { return u * u * (0.5F * u - 1) + 2.0F / 3; };
  return {below - 1, {far(1 - t), near(t), near(1 - t), far(t)}};
}

}  // namespace

DoseGrid::Range DoseGrid::Range::with(Range other) const {
  return size() == 0 ? other : Range{std::min(begin, other.begin), std::max(end, other.end)};
}

std::size_t DoseGrid::row_start(std::int64_t row) const {
  return (static_cast<std::size_t>(row) & (height_ - 1)) * (width_ + row_padding);
}

std::size_t DoseGrid::span() const { return std::max(columns_.size(), rows_.size()); }

void DoseGrid::add(Xy at, double seconds) {
  while (!try_add(at, seconds)) {
    coarsen();
  }
}

bool DoseGrid::try_add(Xy at, double seconds) {
  const Spline x = spline_at(at.x * cells_per_mm_);
  const Spline y = spline_at(at.y * cells_per_mm_);
  const Range columns = columns_.with({x.first, x.first + Spline::cells});
  const Range rows = rows_.with({y.first, y.first + Spline::cells});
  if (std::cmp_greater(columns.end - columns.begin, width_) ||
      std::cmp_greater(rows.end - rows.begin, height_)) {
    return false;
  }
  columns_ = columns;
  rows_ = rows;
  if (seconds_.empty()) {
    seconds_.resize(height_ * (width_ + row_padding));
  }

  std::int64_t row = y.first;
  for (const float row_weight : y.weights) {
    float* const cells = &seconds_[row_start(row++)];
    const float row_seconds = row_weight * static_cast<float>(seconds);
    std::int64_t column = x.first;
    for (const float weight : x.weights) {
      cells[wrapped(column++)] += weight * row_seconds;
    }
  }
  return true;
}

void DoseGrid::coarsen() {
  DoseGrid coarse;
  coarse.cell_mm_ = cell_mm_ * 2;
  coarse.cells_per_mm_ = cells_per_mm_ / 2;
  coarse.width_ = std::min(width_ * 2, widest_grid);
  coarse.height_ = std::min(height_ * 2, tallest_grid);
  for (std::int64_t row = rows_.begin; row < rows_.end; ++row) {
    for (std::int64_t column = columns_.begin; column < columns_.end; ++column) {
      if (const float seconds = seconds_[row_start(row) + wrapped(column)]; seconds > 0) {
        coarse.try_add(Xy{static_cast<double>(column), static_cast<double>(row)} * cell_mm_, seconds);
      }
    }
  }
  *this = std::move(coarse);
}

Raster<float> DoseGrid::doses(std::size_t margin) const {
  const double outward = static_cast<double>(margin) + 0.5;
  const Xy first{static_cast<double>(columns_.begin), static_cast<double>(rows_.begin)};
  Raster<float> doses{.corner = (first - Xy{outward, outward}) * cell_mm_,
                      .cell_mm = cell_mm_,
                      .width = columns_.size() + 2 * margin,
                      .height = rows_.size() + 2 * margin};
  doses.cells.resize(doses.width * doses.height);

  const auto per_area = static_cast<float>(cells_per_mm_ * cells_per_mm_);
  std::size_t line = margin;
  for (std::int64_t row = rows_.begin; row < rows_.end; ++row, ++line) {
    float* dose = &doses.cells[line * doses.width + margin];
    for (std::int64_t column = columns_.begin; column < columns_.end; ++column) {
      *dose++ = seconds_[row_start(row) + wrapped(column)] * per_area;
    }
  }
  return doses;
}

}  // namespace gfpulse::views
