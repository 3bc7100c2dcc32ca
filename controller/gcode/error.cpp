#include "controller/gcode/error.hpp"

#include <algorithm>
#include <array>

namespace gfpulse::gcode {
namespace {

constexpr auto error_entries = std::to_array<ErrorEntry>({
    {Error::none, "No error."},
    {Error::expected_letter, "A word must begin with a letter."},
    {Error::bad_number, "A number is missing or malformed."},
    {Error::unknown_system_command, "There is no such $ command."},
    {Error::negative_value, "The value cannot be negative."},
    {Error::homing_disabled, "Homing is not set up."},
    {Error::step_pulse_too_short, "The step pulse is too short."},
    {Error::settings_unreadable, "The stored settings could not be read."},
    {Error::not_idle, "The command needs an idle machine."},
    {Error::locked_out, "G-code is locked out during an alarm or a jog."},
    {Error::soft_limits_need_homing, "Soft limits need homing to be enabled."},
    {Error::line_too_long, "The line is too long."},
    {Error::step_rate_too_high, "The setting asks for more steps a second than the machine can make."},
    {Error::door_open, "The lid is open."},
    {Error::stored_line_too_long, "The text is too long to store."},
    {Error::jog_beyond_travel, "The jog would leave the machine's travel."},
    {Error::invalid_jog, "A jog takes only G20, G21, G53, G90 and G91."},
    {Error::laser_mode_unavailable, "Laser mode is not available."},
    {Error::reset_asserted, "A reset is in progress."},
    {Error::not_positive, "The value must be above zero."},
    {Error::unsupported_command, "This controller does not have that G-code or M-code."},
    {Error::modal_group_conflict, "Two commands on the line exclude each other."},
    {Error::no_feed_rate, "The move has no feed rate."},
    {Error::not_an_integer, "A whole number is needed."},
    {Error::axis_command_conflict, "Two commands on the line both want its axis words."},
    {Error::repeated_word, "A word appears twice on the line."},
    {Error::no_axis_words, "The command needs an X, Y or Z word."},
    {Error::invalid_line_number, "The line number is too large."},
    {Error::missing_word, "A word that the command needs is missing."},
    {Error::unknown_coordinate_system, "There is no such coordinate system."},
    {Error::g53_needs_straight_motion, "G53 works only with G0 or G1."},
    {Error::unexpected_axis_words, "No command on the line uses its axis words."},
    {Error::no_axis_words_in_plane, "The arc needs an axis word in its plane."},
    {Error::invalid_target, "The move cannot reach its target."},
    {Error::arc_radius_too_small, "The arc's radius is too small to join its ends."},
    {Error::no_offsets_in_plane, "The arc needs a centre offset in its plane."},
    {Error::unused_word, "No command on the line uses one of its words."},
    {Error::tool_offset_axis, "The tool offset is on an axis that cannot take one."},
    {Error::invalid_tool, "There is no such tool."},
    {Error::value_out_of_range, "A value is out of range."},
    {Error::tool_change_pending, "A tool change is waiting."},
    {Error::spindle_not_running, "The move needs a running spindle."},
    {Error::wrong_plane, "The command does not work in this plane."},
    {Error::feed_rate_too_high, "The feed rate is too high."},
    {Error::speed_out_of_range, "The S value is out of range."},
    {Error::limit_switch_engaged, "A limit switch is pressed."},
    {Error::homing_required, "The machine must be homed first."},
    {Error::tool_error, "The tool is not the one selected."},
    {Error::word_conflict, "Two commands on the line both want one of its words."},
    {Error::self_test_failed, "The self test failed."},
    {Error::emergency_stop, "The emergency stop is pressed."},
    {Error::motor_fault, "A motor driver reports a fault."},
    {Error::setting_out_of_range, "The setting cannot take that value."},
    {Error::setting_unavailable, "This machine does not have that setting or feature."},
    {Error::invalid_retract, "The cycle's retract height is below its bottom."},
    {Error::invalid_homing_setup, "The homing settings contradict each other."},
    {Error::coordinate_system_locked, "The coordinate system is locked."},
    {Error::unexpected_percent, "A % sign is out of place."},
    {Error::port_unavailable, "There is no such auxiliary port."},
    {Error::authentication_required, "The command needs a login."},
    {Error::access_denied, "The command is not permitted."},
    {Error::critical_event, "A fault is active; only a reset clears it."},
    {Error::file_unopenable, "A file could not be opened."},
    {Error::port_unusable, "The auxiliary port cannot do that."},
    {Error::tool_in_spindle, "A tool is already loaded."},
    {Error::no_tool_in_spindle, "No tool is loaded."},
    {Error::user_defined, "A macro raised an error."},
});

}  // namespace

std::span<const ErrorEntry> error_table() { return error_entries; }

std::string_view describe(Error error) {
  const auto* const entry = std::ranges::find(error_entries, error, &ErrorEntry::error);
  return entry == error_entries.end() ? "Unknown error." : entry->description;
}

}  // namespace gfpulse::gcode
