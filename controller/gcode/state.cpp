#include "controller/gcode/state.hpp"

#include <fmt/core.h>

namespace gfpulse::gcode {

std::string scaled_axes(const Scaling& scaling) {
  std::string letters;
  for (const Axis axis : all_axes) {
    if (scaling.factors[axis] != 1) {
      letters += axis_letters[axis];
    }
  }
  return letters;
}

std::string modal_words(const State& state) {
  constexpr std::array laser_words{"M5", "M3", "M4"};
  const Modes& modes = state.modes;
  std::string words = fmt::format("G{}", static_cast<int>(modes.motion) / 10.0);
  const auto add = [&](std::string_view word) { words.append(word.empty() ? "" : " ").append(word); };
  add(coordinate_system_names[modes.coordinate_system]);
  add(state.offsets.g92 == Point{} ? "" : "G92");
  add(fmt::format("G{}", 17 + static_cast<int>(modes.plane)));
  add(modes.inches ? "G20" : "G21");
  add(modes.incremental ? "G91" : "G90");
  add(modes.inverse_time ? "G93" : "G94");
  add("G40");
  add(modes.tool_offset ? "G43.1" : "G49");
  add(modes.retract_to_r ? "G99" : "G98");
  add(state.scaling == Scaling{} ? "G50" : "G51:" + scaled_axes(state.scaling));
  add(laser_words[static_cast<std::size_t>(modes.laser)]);
  add(modes.flood ? "M8" : "M9");
  // grblHAL lists these two while their override is switched off.
  add(modes.feed_override ? "" : "M50");
  add(modes.power_override ? "" : "M51");
  add(fmt::format("T{}", state.tool));
  return words;
}

}  // namespace gfpulse::gcode
