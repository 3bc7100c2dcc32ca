#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "checks/result.hpp"
#include "sink/pulse/byte.hpp"

namespace gfpulse::checks {

// What a stream holds, whatever the verdict. A discarded power byte counts as a dark, still tick.
struct StreamFigures {
  // Exact up to here; to know more would take memory that grows with the stream.
  static constexpr Ticks farthest_fire_cap = Ticks{1} << 22;

  std::int64_t bytes = 0;
  Ticks ticks = 0;
  std::int64_t power_bytes = 0;
  std::int64_t adjacent_power_pairs = 0;
  Ticks fire_ticks = 0;

  Steps net_steps{};
  Steps least_steps{};  // The box that the head stayed in, from its start.
  Steps most_steps{};
  Steps total_steps{};
  Steps steps_after_step{};  // On the tick after a step of the same axis.

  std::optional<pulse::Byte> first_byte;
  std::optional<pulse::Byte> last_step_byte;
  std::optional<std::int64_t> first_power_offset;
  std::optional<std::int64_t> first_fire_offset;

  Ticks longest_lit_stepless_run = 0;
  Ticks farthest_fire_from_step = 0;

  bool operator==(const StreamFigures&) const = default;

  Steps peak_steps() const;  // The farthest from the start, with its sign.
  bool fires_before_power() const;
  bool ends_lit() const { return last_step_byte && pulse::fires(*last_step_byte); }

  // For a report.
  std::vector<Figure> listed(TickRate tick_rate) const;
};

}  // namespace gfpulse::checks
