#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace gfpulse::protocol {

// The state as senders see it.
enum class MachineState : std::uint8_t { idle, run, hold, jog, home, alarm, check, door, sleep };

constexpr std::string_view name(MachineState state) {
  constexpr auto names = std::to_array<std::string_view>(
      {"Idle", "Run", "Hold", "Jog", "Home", "Alarm", "Check", "Door", "Sleep"});
  return names[static_cast<std::size_t>(state)];
}

}  // namespace gfpulse::protocol
