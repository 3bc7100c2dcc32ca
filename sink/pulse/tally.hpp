#pragma once

#include <cstdint>
#include <span>

#include "sink/pulse/axes.hpp"
#include "sink/pulse/byte.hpp"
#include "sink/pulse/time.hpp"

namespace gfpulse::pulse {

// What some bytes hold, whatever their order.
struct Tally {
  Ticks ticks = 0;  // The bytes that are not power bytes.
  std::int64_t power_bytes = 0;
  Ticks fire_ticks = 0;
  Steps net_steps{};
  Steps total_steps{};

  bool operator==(const Tally&) const = default;
  Tally& operator+=(const Tally& other);
};

// One vector pass.
[[nodiscard]] Tally tally(Bytes bytes);

// Clears FIRE in every tick. Power bytes, whose duty uses the same bit, stay as they are.
void strip_fire(std::span<Byte> bytes);

}  // namespace gfpulse::pulse
