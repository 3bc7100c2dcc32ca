#pragma once

#include <array>
#include <string_view>

#include "controller/interface/messages.hpp"

namespace gfpulse::drill {

// In the order of controller::File: its name in a drill, and in the folder of a spawned controller.
inline constexpr std::array<std::string_view, 11> file_names{
    "forgefirm.conf",  "cooling.state", "switches",      "EEPROM.DAT", "EEPROM.DAT.gfpulse", "lens.home",
    "motors.released", "tray.out",      "grblhal.homed", "grbl.state", "grbl.settings"};

constexpr std::string_view name_of(controller::File file) {
  return file_names.at(static_cast<std::size_t>(file));
}

}  // namespace gfpulse::drill
