#include "controller/protocol/answers.hpp"

#include <fmt/format.h>

#include <array>

#include "controller/protocol/help.hpp"
#include "controller/protocol/input.hpp"
#include "controller/protocol/replies.hpp"
#include "controller/settings/alarm.hpp"

namespace gfpulse::protocol {
namespace {

using settings::Setting;
using settings::Settings;
using settings::Type;

template <class Entry, class Line>
std::string line_for_each(std::span<const Entry> table, Line line, std::string_view line_end = "\r\n") {
  std::string text;
  for (const Entry& entry : table) {
    text.append(line(entry)).append(line_end);
  }
  return text;
}

std::string value_line(const Setting& setting, const Settings& settings) {
  return fmt::format("${}={}", setting.id, setting.format(settings.get(setting.id)));
}

std::string value_lines(const Settings& settings, std::string_view line_end) {
  return line_for_each(
      settings::setting_table(), [&](const Setting& setting) { return value_line(setting, settings); },
      line_end);
}

bool is_number(const Setting& setting) {
  return setting.shape.type == Type::integer || setting.shape.type == Type::decimal;
}

// The labels, or a number's picture, such as ###0.0, by which a sender sizes its input box.
std::string data_format(const Setting& setting) {
  const settings::Shape& shape = setting.shape;
  if (!is_number(setting)) {
    return std::string(shape.labels);
  }
  return fmt::format("{}{:#>{}}", shape.least < 0 ? "-" : "", setting.format(0),
                     setting.format(shape.most).size());
}

// The least and the most value, whether a restart is needed, and whether 0 is allowed below the least.
std::string bound_fields(const Setting& setting, char separator) {
  const std::array<std::string, 4> fields{is_number(setting) ? fmt::to_string(setting.shape.least) : "",
                                          is_number(setting) ? fmt::to_string(setting.shape.most) : "",
                                          setting.policy == settings::Policy::restart ? "1" : "0", "0"};
  return fmt::to_string(fmt::join(fields, std::string_view(&separator, 1)));
}

std::string setting_list_lines() {
  return line_for_each(settings::setting_table(), [](const Setting& setting) {
    return fmt::format("[SETTING:{}|{}|{}|{}|{}|{}|{}]", setting.id, fmt::underlying(setting.group),
                       setting.name, setting.shape.unit, fmt::underlying(setting.shape.type),
                       data_format(setting), bound_fields(setting, '|'));
  });
}

// What the tabular listings call a Type, and its unit if the setting has none.
struct TypeWords {
  std::string_view name;
  std::string_view unit;
};

TypeWords type_words(const Setting& setting) {
  const std::string_view unit = setting.shape.unit;
  const auto words = std::to_array<TypeWords>({{"bool", "boolean"},
                                               {"bitfield", "mask"},
                                               {"xbitfield", "mask"},
                                               {"radiobuttons", "integer"},
                                               {"bitfield", "mask"},
                                               {"integer", unit},
                                               {"float", unit}});
  return words[fmt::underlying(setting.shape.type)];
}

std::string setting_sheet_lines() {
  return "$-Code\tSetting\tUnits\tDatatype\tData format\tSetting Description\tMin\tMax\r\n" +
         line_for_each(settings::setting_table(), [](const Setting& setting) {
           const TypeWords words = type_words(setting);
           return fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}", setting.id, setting.name, words.unit, words.name,
                              setting.shape.type == Type::axes ? "axes" : data_format(setting),
                              setting.description, bound_fields(setting, '\t'));
         });
}

std::string setting_csv_lines() {
  return "\"$-Code\",\"Setting\",\"Units\",\"Setting Description\"\r\n" +
         line_for_each(settings::setting_table(), [](const Setting& setting) {
           return fmt::format(R"("{}","{}","{}","{}")", setting.id, setting.name, type_words(setting).unit,
                              setting.description);
         });
}

std::string group_list_lines() {
  return line_for_each(settings::group_table(), [](const settings::GroupEntry& entry) {
    return fmt::format("[SETTINGGROUP:{}|{}|{}]", fmt::underlying(entry.group), fmt::underlying(entry.parent),
                       entry.name);
  });
}

// Alarms and errors are both a number and a description.
template <class Entry>
std::string code_list(std::span<const Entry> table, std::string_view tag) {
  return line_for_each(table, [&](const Entry& entry) {
    const auto& [code, description] = entry;
    return fmt::format("[{}:{}||{}]", tag, number(code), description);
  });
}

template <class Entry>
std::string code_csv(std::span<const Entry> table, std::string_view kind) {
  return fmt::format("\"{0} Code in v1.1+\",\"{0} Message in v1.0-\",\"{0} Description\"\r\n", kind) +
         line_for_each(table, [](const Entry& entry) {
           const auto& [code, description] = entry;
           return fmt::format(R"("{}","N/A","{}")", number(code), description);
         });
}

std::string alarm_list_lines() { return code_list(settings::alarm_table(), "ALARMCODE"); }
std::string error_list_lines() { return code_list(gcode::error_table(), "ERRORCODE"); }

std::string offset_lines(const gcode::Offsets& offsets, bool inches) {
  const auto line = [&](std::string_view name, const Point& point) {
    return fmt::format("[{}:{}]\r\n", name, coordinates(point, inches));
  };
  std::string text;
  for (std::size_t system = 0; system < offsets.systems.size(); ++system) {
    text += line(gcode::coordinate_system_names[system], offsets.systems[system]);
  }
  return text + line("G28", offsets.g28) + line("G30", offsets.g30) + line("G92", offsets.g92) +
         line("TLO", offsets.tool) + fmt::format("[PRB:{}:0]\r\n", coordinates({}, inches));
}

// Senders choose their dialect by the version and its date, so those are of the grblHAL that ours follows.
std::string identity_lines(const Settings& settings, std::size_t planner_blocks) {
  return fmt::format(
      "[VER:1.1f.20260817:{}]\r\n"
      "[OPT:VNL,{},{},3,0]\r\n"
      "[AXS:3:XYZ]\r\n"
      "[NEWOPT:ENUMS,RT+,NOPROBE,SED]\r\n"
      "[FIRMWARE:grblHAL]\r\n"
      "[SIGNALS:]\r\n"
      "[NVS STORAGE:*EEPROM]\r\n"
      "[DRIVER:Glowforge]\r\n"
      "[DRIVER VERSION:gfpulse {}]\r\n"
      "[BOARD:Glowforge factory control board (i.MX6)]\r\n",
      settings.build_info(), planner_blocks, Input::capacity + 1, GFPULSE_VERSION);
}

}  // namespace

std::string answer(const Query& query, const Settings& settings, const gcode::State& parser,
                   std::size_t planner_blocks) {
  switch (query.kind) {
    using enum Query::Kind;
    case summary:
      return "[HLP:$$ $# $G $I $N $x=val $Nx=line $J=line $SLP $C $X $H $B ~ ! ? ctrl-x]\r\n";
    case help:
      return help_lines(query.topic);
    case all_settings:
      return value_lines(settings, "\r\n");
    case setting:
      return value_line(settings::known_setting(query.setting), settings) + "\r\n";
    case setting_details:
      return setting_help(settings::known_setting(query.setting));
    case setting_description:
      return fmt::format("[SETTINGDESCR:{}|{}]\r\n", query.setting,
                         settings::known_setting(query.setting).description);
    case offsets:
      return offset_lines(parser.offsets, settings.reports_inches());
    case parser_state:
      return protocol::parser_state(parser, settings.reports_inches()) + "\r\n";
    case build_info:
      return identity_lines(settings, planner_blocks);
    case startup_lines:
      return fmt::format("$N0={}\r\n$N1={}\r\n", settings.startup_line(0), settings.startup_line(1));
    case setting_list:
      return setting_list_lines();
    case setting_sheet:
      return setting_sheet_lines();
    case setting_csv:
      return setting_csv_lines();
    case group_list:
      return group_list_lines();
    case alarm_list:
      return alarm_list_lines();
    case alarm_csv:
      return code_csv(settings::alarm_table(), "Alarm");
    case error_list:
      return error_list_lines();
    case error_csv:
      return code_csv(gcode::error_table(), "Error");
    case all_lists:
      return alarm_list_lines() + error_list_lines() + group_list_lines() + setting_list_lines();
    case spindles:
      return "0 - Glowforge laser\r\n";
    case spindle_list:
      return fmt::format("[SPINDLE:0|0|0|*DLRV|Glowforge laser|{:.1f},{:.1f}]\r\n",
                         settings.power_scale().min_s, settings.power_scale().max_s);
  }
  return {};
}

std::string settings_report(const Settings& settings) { return value_lines(settings, "\n"); }

}  // namespace gfpulse::protocol
