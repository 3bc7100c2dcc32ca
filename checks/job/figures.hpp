#pragma once

#include <cstdint>
#include <optional>

#include "checks/result.hpp"

namespace gfpulse::checks {

struct Bounds {
  Point low;
  Point high;
};

// What a job asks for, whatever the stream did.
struct JobFigures {
  std::int64_t lines = 0;
  std::optional<Bounds> burn_bounds_mm;  // Nothing if no move fires.
  double cut_length_mm = 0;
  double travel_length_mm = 0;  // Of the dark moves.
  Findings refused;             // Each names its line and says why in plain words.
};

}  // namespace gfpulse::checks
