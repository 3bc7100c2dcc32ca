#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

// The one description of the `$` settings. The parser, the listings and the manual all follow it.
namespace gfpulse::settings {

// The numbers of Group and Type are grblHAL's, and go out in `$EG` and `$ES`.
enum class Group : std::uint8_t {
  root = 0,
  general = 1,
  control_signals = 2,
  limits = 3,
  coolant = 5,
  spindle = 6,
  tool_change = 9,
  homing = 11,
  parking = 13,
  jogging = 14,
  stepper = 35,
  axis = 42,
  x = 43,
  y = 44,
  z = 45,
};

enum class Type : std::uint8_t {
  boolean = 0,
  bits = 1,
  gated_bits = 2,  // The other bits count only with bit 0.
  choice = 3,
  axes = 4,
  integer = 5,
  decimal = 6,
};

// What a write does.
enum class Policy : std::uint8_t {
  live,     // Takes effect.
  restart,  // Takes effect at the next start.
  inert,    // Is stored and read back. It tunes hardware or a feature that this machine lacks.
  pinned,   // Answers ok and changes nothing: the machine or its configuration owns the value.
  fixed,    // Any other value is refused, because it would promise something that does not happen.
};

std::string_view name(Policy policy);

struct Shape {
  Type type;
  double least = 0;
  double most = 0;
  int decimals = 0;
  std::string_view unit;
  std::string_view labels;  // Of the bits or choices, joined by commas.
};

struct Setting {
  int id;
  Group group;
  Policy policy;
  double initial;
  Shape shape;
  std::string_view name;
  std::string_view description;
  unsigned fixed_bits = 0;  // A write that changes one of these is refused.

  // As `$$` shows a value.
  std::string format(double value) const;

  // For a person: what a write may change the value to.
  std::string allowed_values() const;
};

struct GroupEntry {
  Group group;
  Group parent;
  std::string_view name;
};

// Both in the order of their numbers.
std::span<const Setting> setting_table();
std::span<const GroupEntry> group_table();

// Null if there is no such setting.
const Setting* find_setting(int id);

// For a number that is known to be in the table. Throws std::out_of_range if it is not.
const Setting& known_setting(int id);

// The settings that code refers to. Y and Z follow X.
namespace id {
inline constexpr int report_mask = 10;
inline constexpr int junction_deviation = 11;
inline constexpr int arc_tolerance = 12;
inline constexpr int report_inches = 13;
inline constexpr int soft_limits = 20;
inline constexpr int chip_break_retract = 28;
inline constexpr int max_power = 30;
inline constexpr int min_power = 31;
inline constexpr int power_floor = 35;
inline constexpr int power_ceiling = 36;
inline constexpr int sleep_enable = 62;
inline constexpr int steps_per_mm_x = 100;
inline constexpr int max_rate_x = 110;
inline constexpr int acceleration_x = 120;
inline constexpr int travel_x = 130;
inline constexpr int planner_blocks = 398;
inline constexpr int locked_systems = 486;
inline constexpr int reset_actions = 676;
}  // namespace id

}  // namespace gfpulse::settings
