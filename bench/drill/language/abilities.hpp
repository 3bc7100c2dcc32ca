#pragma once

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string>
#include <string_view>

namespace gfpulse::drill {

// What a target declares that it can do, and what a line of a drill needs: a set of the bits below.
using Abilities = unsigned;

namespace can {
inline constexpr Abilities stream = 1U << 0;   // Read the shipped bytes.
inline constexpr Abilities process = 1U << 1;  // Start and signal the controller; reach its files and logs.
inline constexpr Abilities switches = 1U << 2;
inline constexpr Abilities cooling = 1U << 3;
inline constexpr Abilities port = 1U << 4;
inline constexpr Abilities model = 1U << 5;
inline constexpr Abilities null_sink = 1U << 6;
inline constexpr Abilities virtual_time = 1U << 7;
inline constexpr Abilities wall_clock = 1U << 8;
inline constexpr Abilities latch_log = 1U << 9;
inline constexpr Abilities dose_keys = 1U << 10;  // The dose curve, the floor keys and the corner gamma.
}  // namespace can

// In the order of the bits.
inline constexpr std::array<std::string_view, 11> ability_names{
    "stream",    "process",      "switches",   "cooling",   "port",     "model",
    "null-sink", "virtual-time", "wall-clock", "latch-log", "dose-keys"};

// Throws std::invalid_argument if there is none of this name.
inline Abilities ability_named(const std::string& name) {
  const auto* found = std::ranges::find(ability_names, name);
  if (found == ability_names.end()) {
    throw std::invalid_argument("no target has the ability `" + name + '`');
  }
  return 1U << (found - ability_names.begin());
}

}  // namespace gfpulse::drill
