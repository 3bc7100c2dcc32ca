#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "checks/views/burn/raster.hpp"

namespace gfpulse::views {

// Sums energy over the bed without knowing beforehand where it will fall. The cells double in size whenever
// the burn outgrows the grid, so memory is bounded.
class DoseGrid {
 public:
  double cell_mm() const { return cell_mm_; }

  // Spreads `seconds` of full power over the sixteen cells around `at`, as a cubic B-spline. Putting it all
  // in the nearest cell would make raster rows beat against the cells.
  void add(Xy at, double seconds);

  // Seconds of full power per square millimetre, with `margin` empty cells on every side of the burn.
  Raster<float> doses(std::size_t margin) const;

  // The longer side of the burn, in cells.
  std::size_t span() const;

 private:
  // The cells from `begin` up to `end` on one axis. Cell n is centred on n times the cell size.
  struct Range {
    std::int64_t begin = 0;
    std::int64_t end = 0;

    std::size_t size() const { return static_cast<std::size_t>(end - begin); }
    Range with(Range other) const;
  };

  bool try_add(Xy at, double seconds);
  void coarsen();

  // The grid wraps round, so the burn can grow in any direction without being moved.
  std::size_t row_start(std::int64_t row) const;
  std::size_t wrapped(std::int64_t column) const { return static_cast<std::size_t>(column) & (width_ - 1); }

  double cell_mm_ = 0.0375;
  double cells_per_mm_ = 1 / cell_mm_;
  std::size_t width_ = 2048;  // Powers of two.
  std::size_t height_ = 1024;
  Range columns_;
  Range rows_;
  std::vector<float> seconds_;
};

}  // namespace gfpulse::views
