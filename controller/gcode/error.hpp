#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace gfpulse::gcode {

// The N of `error:N`. Senders know these numbers from Grbl and grblHAL, so they never change.
enum class Error : std::uint8_t {
  none = 0,
  expected_letter = 1,
  bad_number = 2,
  unknown_system_command = 3,
  negative_value = 4,
  homing_disabled = 5,
  step_pulse_too_short = 6,
  settings_unreadable = 7,
  not_idle = 8,
  locked_out = 9,
  soft_limits_need_homing = 10,
  line_too_long = 11,
  step_rate_too_high = 12,
  door_open = 13,
  stored_line_too_long = 14,
  jog_beyond_travel = 15,
  invalid_jog = 16,
  laser_mode_unavailable = 17,
  reset_asserted = 18,
  not_positive = 19,
  unsupported_command = 20,
  modal_group_conflict = 21,
  no_feed_rate = 22,
  not_an_integer = 23,
  axis_command_conflict = 24,
  repeated_word = 25,
  no_axis_words = 26,
  invalid_line_number = 27,
  missing_word = 28,
  unknown_coordinate_system = 29,
  g53_needs_straight_motion = 30,
  unexpected_axis_words = 31,
  no_axis_words_in_plane = 32,
  invalid_target = 33,
  arc_radius_too_small = 34,
  no_offsets_in_plane = 35,
  unused_word = 36,
  tool_offset_axis = 37,
  invalid_tool = 38,
  value_out_of_range = 39,
  tool_change_pending = 40,
  spindle_not_running = 41,
  wrong_plane = 42,
  feed_rate_too_high = 43,
  speed_out_of_range = 44,
  limit_switch_engaged = 45,
  homing_required = 46,
  tool_error = 47,
  word_conflict = 48,
  self_test_failed = 49,
  emergency_stop = 50,
  motor_fault = 51,
  setting_out_of_range = 52,
  setting_unavailable = 53,
  invalid_retract = 54,
  invalid_homing_setup = 55,
  coordinate_system_locked = 56,
  unexpected_percent = 57,
  port_unavailable = 58,
  authentication_required = 77,
  access_denied = 78,
  critical_event = 79,
  file_unopenable = 84,
  port_unusable = 86,
  tool_in_spindle = 87,
  no_tool_in_spindle = 88,
  user_defined = 253,
};

constexpr int number(Error error) { return static_cast<int>(error); }

struct ErrorEntry {
  Error error;
  std::string_view description;
};

// Every error, in the order of their numbers, beginning with `none`.
std::span<const ErrorEntry> error_table();

std::string_view describe(Error error);

}  // namespace gfpulse::gcode
