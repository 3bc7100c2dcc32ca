#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "checks/setup.hpp"
#include "controller/gcode/actions.hpp"
#include "controller/gcode/dialect.hpp"

namespace gfpulse::checks::job {

// The settings that bear on the stream. A job may write them.
struct Settings {
  explicit Settings(const Setup& setup) : mechanics(setup.mechanics), scale(setup.scale) {}

  void write(const gcode::WriteSetting& change);

  config::Mechanics mechanics;
  config::PowerScale scale;
  gcode::Dialect dialect;
};

// What follows the `$` of a system line, squeezed and less its comments. Nothing for a line of G-code.
std::optional<std::string> system_command_in(std::string_view line);

// Reads a system command such as `110=6000`.
std::optional<gcode::WriteSetting> setting_written_by(std::string_view command);

// In mm/s2: the setup's, or the highest that its job ever writes.
PerAxis<double> highest_accelerations(const Setup& setup);

}  // namespace gfpulse::checks::job
