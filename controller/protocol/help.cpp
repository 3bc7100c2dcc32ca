#include "controller/protocol/help.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "controller/text/text.hpp"

namespace gfpulse::protocol {
namespace {

using settings::Group;
using settings::Type;

constexpr std::string_view command_help =
    "$G - show the G-code modes\r\n"
    "$J=<gcode> - jog\r\n"
    "$# - show the work offsets and the stored positions\r\n"
    "$<n> - show a setting\r\n"
    "$<n>=<value> - change a setting\r\n"
    "$$ - show every setting\r\n"
    "$$=<n> - explain a setting\r\n"
    "$+ - the same as $$\r\n"
    "$SED=<n> - describe a setting, for a program\r\n"
    "$B - skip lines that begin with /, or stop skipping them\r\n"
    "$S - pause after each line, or stop pausing\r\n"
    "$O - ignore M1, or obey it again\r\n"
    "$C - enter or leave check mode, in which nothing moves or fires\r\n"
    "$X - clear an alarm\r\n"
    "$H - home as homing_mode says\r\n"
    "$MD - release the X and Y motors\r\n"
    "$ME - energize them again\r\n"
    "$HELP - list the help topics\r\n"
    "$HELP <topic> - show a help topic\r\n"
    "$SPINDLES - name the laser\r\n"
    "$SPINDLESH - describe the laser, for a program\r\n"
    "$SLP - sleep until a reset, if $62 is 1\r\n"
    "$I - identify the controller\r\n"
    "$I=<string> - store a text for $I to show\r\n"
    "$I+ - the same as $I\r\n"
    "$RST=* - restore everything to its default\r\n"
    "$RST=$ - restore the settings\r\n"
    "$RST=# - clear the work offsets and the stored positions\r\n"
    "$N - show the startup lines\r\n"
    "$N0=<gcode> - set the first startup line\r\n"
    "$N1=<gcode> - set the second startup line\r\n"
    "$EA - list the alarm numbers\r\n"
    "$EAG - the same as CSV\r\n"
    "$EE - list the numbers of refused lines\r\n"
    "$EEG - the same as CSV\r\n"
    "$EG - list the groups of settings\r\n"
    "$ES - list the settings, for a program\r\n"
    "$ESG - the same as CSV\r\n"
    "$ESH - the same with tabs\r\n"
    "$E* - $EA, $EE, $EG and $ES together\r\n";

std::string topic_list() {
  std::vector<std::string_view> names;
  for (const auto& entry : settings::group_table()) {
    if (entry.group != Group::root) {
      names.push_back(entry.name);
    }
  }
  std::ranges::sort(names);
  return fmt::format("Help topics:\r\n Commands\r\n Settings\r\n {}\r\n", fmt::join(names, "\r\n "));
}

std::string group_help(Group group) {
  std::string text;
  for (const auto& setting : settings::setting_table()) {
    const Group parent =
        std::ranges::find(settings::group_table(), setting.group, &settings::GroupEntry::group)->parent;
    if (group == Group::root || group == setting.group || group == parent) {
      text += setting_help(setting);
    }
  }
  return text;
}

}  // namespace

std::string help_lines(std::string_view topic) {
  if (topic == "COMMANDS") {
    return std::string(command_help);
  }
  if (topic == "SETTINGS") {
    return group_help(Group::root);
  }
  for (const auto& entry : settings::group_table()) {
    if (text::squeezed(entry.name) == topic) {
      return group_help(entry.group);
    }
  }
  return topic_list();
}

std::string setting_help(const settings::Setting& setting) {
  const settings::Shape& shape = setting.shape;
  std::string text = fmt::format("${}: {}. {}\r\n    {}: {}\r\n", setting.id, setting.name,
                                 setting.description, name(setting.policy), setting.allowed_values());
  if (!shape.labels.empty()) {
    int index = 0;
    for (const std::string_view label : text::split(shape.labels, ',')) {
      text += fmt::format("    {} - {}\r\n", shape.type == Type::choice ? index : 1 << index, label);
      ++index;
    }
  }
  return text;
}

}  // namespace gfpulse::protocol
