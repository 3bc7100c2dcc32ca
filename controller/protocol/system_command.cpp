#include "controller/protocol/system_command.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <optional>
#include <utility>

#include "controller/gcode/dialect.hpp"
#include "controller/settings/settings.hpp"
#include "controller/text/text.hpp"

namespace gfpulse::protocol {
namespace {

using gcode::Error;
using Kind = Query::Kind;

// The commands that take no value.
SystemCommand parse_bare_command(std::string_view name) {
  const auto commands = std::to_array<std::pair<std::string_view, SystemCommand>>({
      {"", Query{Kind::summary}},
      {"$", Query{Kind::all_settings}},
      {"+", Query{Kind::all_settings}},
      {"#", Query{Kind::offsets}},
      {"G", Query{Kind::parser_state}},
      {"I", Query{Kind::build_info}},
      {"I+", Query{Kind::build_info}},
      {"N", Query{Kind::startup_lines}},
      {"ES", Query{Kind::setting_list}},
      {"ESH", Query{Kind::setting_sheet}},
      {"ESG", Query{Kind::setting_csv}},
      {"EG", Query{Kind::group_list}},
      {"EA", Query{Kind::alarm_list}},
      {"EAG", Query{Kind::alarm_csv}},
      {"EE", Query{Kind::error_list}},
      {"EEG", Query{Kind::error_csv}},
      {"E*", Query{Kind::all_lists}},
      {"SPINDLES", Query{Kind::spindles}},
      {"SPINDLESH", Query{Kind::spindle_list}},
      {"X", Unlock{}},
      {"C", CheckMode{}},
      {"H", Home{}},
      {"HX", Error::homing_disabled},
      {"HY", Error::homing_disabled},
      {"HZ", Error::homing_disabled},
      {"SLP", Sleep{}},
      {"MD", ReleaseMotors{}},
      {"ME", EnergizeMotors{}},
      {"B", Toggle::block_delete},
      {"S", Toggle::single_block},
      {"O", Toggle::optional_stop},
  });
  const auto* const found = std::ranges::find(commands, name, [](const auto& entry) { return entry.first; });
  return found != commands.end() ? found->second : Error::unknown_system_command;
}

SystemCommand ask_about_setting(Kind kind, std::string_view number) {
  const auto id = text::to_count(number);
  if (!id) {
    return Error::bad_number;
  }
  if (settings::find_setting(*id) == nullptr) {
    return Error::setting_unavailable;
  }
  return Query{kind, *id};
}

SystemCommand parse_restore(std::string_view what) {
  if (what == "$") {
    return Restore::settings;
  }
  if (what == "#") {
    return Restore::offsets;
  }
  if (what == "*") {
    return Restore::everything;
  }
  return Error::unknown_system_command;
}

SystemCommand parse_assignment(std::string_view name, std::string_view value) {
  if (name == "J") {
    return Jog{std::string(value)};
  }
  if (const auto id = text::to_count(name)) {
    // Lists of settings are passed around with Grbl 0.9's comment after each value.
    return SetSetting{*id, std::string(value.substr(0, value.find_first_of("(;")))};
  }
  if (const auto index = name.starts_with('N') ? text::to_count(name.substr(1)) : std::nullopt;
      index && std::cmp_less(*index, settings::startup_line_count)) {
    return SetStartupLine{static_cast<std::size_t>(*index), std::string(value)};
  }
  if (name == "I") {
    return SetBuildInfo{std::string(value)};
  }
  if (name == "RST") {
    return parse_restore(value);
  }
  if (name == "$" || name == "SED") {
    return ask_about_setting(name == "$" ? Kind::setting_details : Kind::setting_description, value);
  }
  return Error::unknown_system_command;
}

template <class... Commands>
bool is_any_of(const SystemCommand& command) {
  return (std::holds_alternative<Commands>(command) || ...);
}

}  // namespace

SystemCommand parse_system_command(std::string_view line) {
  if (line.size() > gcode::max_line_length) {
    return Error::line_too_long;
  }
  line.remove_prefix(line.find('$') + 1);
  const std::size_t name_end = line.find_first_of("=(;");
  const std::string name = text::squeezed(line.substr(0, name_end));
  if (name_end != std::string_view::npos && line[name_end] == '=') {
    return parse_assignment(name, text::trimmed(line.substr(name_end + 1)));
  }
  if (constexpr std::string_view help = "HELP"; name.starts_with(help)) {
    return Query{.kind = Kind::help, .topic = name.substr(help.size())};
  }
  return text::to_count(name) ? ask_about_setting(Kind::setting, name) : parse_bare_command(name);
}

bool allowed_in(const SystemCommand& command, MachineState state) {
  using enum MachineState;
  if (const auto* const query = std::get_if<Query>(&command)) {
    return query->kind != Kind::all_settings || (state != run && state != hold);
  }
  if (is_any_of<Jog>(command)) {
    return state == idle || state == jog;
  }
  if (is_any_of<CheckMode>(command)) {
    return state == idle || state == check;
  }
  // A job that begins by writing settings can still be checked.
  if (is_any_of<SetSetting>(command)) {
    return state == idle || state == alarm || state == check;
  }
  return state == idle || state == alarm || is_any_of<Error, Unlock, EnergizeMotors, Toggle>(command);
}

}  // namespace gfpulse::protocol
