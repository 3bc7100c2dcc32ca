#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "controller/config/mechanics.hpp"
#include "controller/gcode/dialect.hpp"
#include "controller/gcode/error.hpp"
#include "controller/settings/table.hpp"

namespace gfpulse::settings {

inline constexpr std::size_t startup_line_count = 2;
inline constexpr std::size_t longest_stored_text = 68;

// The warning that goes with `unsupported_command` from `set_startup_line`.
inline constexpr std::string_view startup_line_rule =
    "a startup line may hold only G17-G21, G54-G59.3, G90, G91, G91.1, G93, G94 and comments";

// The bits of $10. The others concern things that this machine lacks.
enum class ReportBit {
  machine_position = 0,
  buffers = 1,
  line_number = 2,
  speed_and_power = 3,
  work_offset = 5,
  overrides = 6,
  wait_on_offset_change = 8,
  parser_state = 9,
  alarm_number = 10,
};

// The values of the `$` settings, the startup lines and the `$I=` text. A refused write changes nothing.
// Reading a value is a search: keep what a hot path needs.
class Settings {
 public:
  Settings(int microsteps, TickRate tick_rate);

  // `$<id>=<text>`.
  [[nodiscard]] gcode::Error write(int id, std::string_view text);

  // For G65 and stored values: a value past a bound is taken as that bound.
  [[nodiscard]] gcode::Error write_clamped(int id, double value);

  // The value in force. `id` must be in the table.
  double get(int id) const;

  // The values that writes have moved from their defaults: what a store must keep.
  const std::map<int, double>& changes() const { return changes_; }

  // `$RST=$`. The startup lines and the `$I=` text stay.
  void restore_defaults() { changes_.clear(); }

  // `$35` shows the configuration's floor key.
  void set_floor(double percent) { floor_percent_ = percent; }

  config::Mechanics mechanics() const;
  config::PowerScale power_scale() const;
  gcode::Dialect dialect() const;
  bool has(ReportBit bit) const { return has_bit(id::report_mask, static_cast<int>(bit)); }
  bool reports_inches() const { return get(id::report_inches) != 0; }
  std::size_t planner_blocks() const { return static_cast<std::size_t>(get(id::planner_blocks)); }

  // The line is kept as Grbl keeps it: in upper case, without blanks or comments.
  [[nodiscard]] gcode::Error set_startup_line(std::size_t index, std::string_view text);
  const std::string& startup_line(std::size_t index) const { return startup_lines_.at(index); }

  // What to run at start and after a reset: both lines, split at `|`, less empty blocks.
  std::vector<std::string> startup_blocks() const;

  [[nodiscard]] gcode::Error set_build_info(std::string_view text);
  const std::string& build_info() const { return build_info_; }

  // `$RST=*`: the settings and the texts.
  void restore_everything();

 private:
  bool has_bit(int id, int bit) const { return ((static_cast<unsigned>(get(id)) >> bit) & 1U) != 0; }
  gcode::Error accept(const Setting& setting, double value);

  config::Mechanics stock_;
  double floor_percent_;
  std::map<int, double> changes_;
  std::array<std::string, startup_line_count> startup_lines_;
  std::string build_info_;
};

}  // namespace gfpulse::settings
