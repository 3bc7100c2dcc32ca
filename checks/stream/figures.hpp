#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "checks/result.hpp"

namespace gfpulse::checks {

// What a stream holds, whatever the verdict.
struct StreamFigures {
  std::int64_t bytes = 0;
  Ticks ticks = 0;  // Step bytes, and the power bytes that the device discards.
  std::int64_t power_bytes = 0;
  Ticks fire_ticks = 0;
  Steps net_steps{};
  Steps total_steps{};

  bool operator==(const StreamFigures&) const = default;
};

}  // namespace gfpulse::checks
