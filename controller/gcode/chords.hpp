#pragma once

#include <cstdint>
#include <optional>

#include "controller/gcode/actions.hpp"

namespace gfpulse::gcode {

// The ends of equal chords that stay within `tolerance_mm` of an arc. The last is exactly its target.
class Chords {
 public:
  Chords(const Arc& arc, double tolerance_mm);

  std::optional<Point> next();

  std::int64_t count() const { return count_; }

 private:
  Arc arc_;
  std::int64_t count_ = 1;
  std::int64_t given_ = 0;
  double radius_growth_ = 0;  // The end's radius over the start's, less one.
};

// Along the arc or helix.
double length_mm(const Arc& arc);

}  // namespace gfpulse::gcode
