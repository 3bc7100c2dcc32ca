#include "checks/views/burn/row_pitch.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace gfpulse::views {

void RowPitch::begin_row(double across_mm) {
  constexpr double shortest_row_mm = 0.5;
  if (length_mm_ >= shortest_row_mm) {
    const double bin = std::round(std::abs(row_mm_ - previous_row_mm_) / bin_mm);
    if (bin < static_cast<double>(rows_by_pitch_.size())) {
      ++rows_by_pitch_[static_cast<std::size_t>(bin)];
    }
    previous_row_mm_ = row_mm_;
  }
  row_mm_ = across_mm;
  length_mm_ = 0;
}

double RowPitch::pitch_mm() const {
  const std::int64_t rows = std::accumulate(rows_by_pitch_.begin(), rows_by_pitch_.end(), std::int64_t{0});
  const std::int64_t enough = std::max<std::int64_t>(4, rows / 10);
  std::size_t bin = rows_by_pitch_.size() - 1;
  while (bin > 0 && rows_by_pitch_[bin] < enough) {
    --bin;
  }
  return static_cast<double>(bin) * bin_mm;
}

}  // namespace gfpulse::views
