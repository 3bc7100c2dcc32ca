#pragma once

#include <array>
#include <cstdint>

namespace gfpulse::views {

// Finds how far apart the rows of an engraving lie, so that the picture can close the gaps between them.
class RowPitch {
 public:
  // The laser fired while the head went `along_mm` along the row at `across_mm`.
  void burn(double across_mm, double along_mm) {
    if (across_mm != row_mm_) {
      begin_row(across_mm);
    }
    length_mm_ += along_mm;
  }

  // The widest spacing that a fair share of the rows have, or 0.
  double pitch_mm() const;

 private:
  void begin_row(double across_mm);

  // Lines more than half a millimetre apart are meant to be seen as lines.
  static constexpr double bin_mm = 0.025;
  std::array<std::int64_t, 21> rows_by_pitch_{};

  double row_mm_ = 0;
  double length_mm_ = 0;
  double previous_row_mm_ = 0;
};

}  // namespace gfpulse::views
