#include "controller/protocol/status.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "controller/protocol/replies.hpp"

namespace gfpulse::protocol {
namespace {

using settings::ReportBit;

// Grbl's cadence, in reports.
constexpr int idle_period = 10;
constexpr int busy_offset_period = 30;
constexpr int busy_override_period = 20;

// Counts one report off `remaining`, and says whether the field's turn has come.
bool falls_due(int& remaining, bool busy) {
  remaining = std::max(0, (busy ? remaining : std::min(remaining, idle_period)) - 1);
  return remaining == 0;
}

std::string state_field(const Status& status, bool with_alarm_number) {
  if (status.state == MachineState::hold || status.state == MachineState::door) {
    return fmt::format("{}:{}", name(status.state), status.substate);
  }
  if (status.state == MachineState::alarm && with_alarm_number) {
    return fmt::format("{}:{}", name(status.state), number(status.alarm));
  }
  return std::string(name(status.state));
}

// Those that follow the state in every report.
std::string common_fields(const Status& status, const Point& work_offset,
                          const settings::Settings& settings) {
  const bool inches = settings.reports_inches();
  std::string text;
  if (settings.has(ReportBit::machine_position)) {
    text += "|MPos:" + coordinates(status.position, inches);
  } else {
    Point work{};
    std::ranges::transform(status.position, work_offset, work.begin(), std::minus{});
    text += "|WPos:" + coordinates(work, inches);
  }
  if (settings.has(ReportBit::buffers)) {
    text += fmt::format("|Bf:{},{}", status.free_blocks, status.free_bytes);
  }
  if (settings.has(ReportBit::line_number) && status.line_number > 0) {
    text += fmt::format("|Ln:{}", status.line_number);
  }
  if (settings.has(ReportBit::speed_and_power)) {
    text += fmt::format("|FS:{},{:.0f}", rate(status.speed_mm_min, inches), status.power);
  }
  return text;
}

std::string override_field(const Overrides& overrides) {
  return fmt::format("|Ov:{},{},{}", overrides.feed, overrides.rapid, overrides.power);
}

}  // namespace

std::string StatusReporter::report(const Status& status, const gcode::State& parser,
                                   const settings::Settings& settings) {
  using enum MachineState;
  const bool busy =
      status.state != idle && status.state != alarm && status.state != check && status.state != sleep;
  const Told now = facts_of(status, parser, settings);
  std::string text = "<" + state_field(status, settings.has(ReportBit::alarm_number));
  text += common_fields(status, now.work_offset, settings);
  text += rare_fields(now, busy, settings) + ">\r\n";
  told_ = now;
  fresh_ = false;

  if (settings.has(ReportBit::parser_state)) {
    const std::string line = parser_state(parser, settings.reports_inches()) + "\r\n";
    if (std::exchange(told_parser_state_, line) != line) {
      text += line;
    }
  }
  return text;
}

std::string StatusReporter::full_report(const Status& status, const gcode::State& parser,
                                        const settings::Settings& settings) {
  told_ = facts_of(status, parser, settings);
  return fmt::format(
      "<{}{}|WCO:{}|WCS:{}{}|A:{}|Sc:{}|MPG:0|H:{:d}|T:{}|P:0|TLR:0|FW:grblHAL>\r\n",
      state_field(status, /*with_alarm_number=*/true), common_fields(status, told_.work_offset, settings),
      coordinates(told_.work_offset, told_.inches), gcode::coordinate_system_names[told_.coordinate_system],
      override_field(told_.overrides), told_.accessories, told_.scaled_axes, told_.homed, parser.tool);
}

void StatusReporter::restart() {
  fresh_ = true;
  reports_to_offset_ = reports_to_overrides_ = 0;
  told_parser_state_.clear();
}

StatusReporter::Told StatusReporter::facts_of(const Status& status, const gcode::State& parser,
                                              const settings::Settings& settings) {
  Told facts{.work_offset = parser.work_offset(),
             .inches = settings.reports_inches(),
             .coordinate_system = parser.modes.coordinate_system,
             .overrides = status.overrides,
             .scaled_axes = scaled_axes(parser.scaling),
             .homed = status.homed};
  if (status.laser != gcode::Laser::off) {
    facts.accessories += status.laser == gcode::Laser::constant ? 'S' : 'C';
  }
  if (status.flood) {
    facts.accessories += 'F';
  }
  return facts;
}

std::string StatusReporter::rare_fields(const Told& now, bool busy, const settings::Settings& settings) {
  const bool with_accessories = settings.has(ReportBit::overrides);
  const bool overrides =
      with_accessories && (falls_due(reports_to_overrides_, busy) || now.overrides != told_.overrides);
  // A sender subtracts the offset that it was last told, so that must be in the unit of the position.
  const bool offset_changed =
      now.work_offset != told_.work_offset || (now.inches != told_.inches && now.work_offset != Point{});
  // An offset that is merely due gives way to the overrides, to keep reports short.
  const bool offset = settings.has(ReportBit::work_offset) &&
                      ((falls_due(reports_to_offset_, busy) && !overrides) || offset_changed);

  std::string text;
  if (offset) {
    text += "|WCO:" + coordinates(now.work_offset, now.inches);
    reports_to_offset_ = busy ? busy_offset_period : idle_period;
  }
  if (now.coordinate_system != told_.coordinate_system) {
    text += fmt::format("|WCS:{}", gcode::coordinate_system_names[now.coordinate_system]);
  }
  if (overrides) {
    text += override_field(now.overrides);
    reports_to_overrides_ = busy ? busy_override_period : idle_period;
  }
  // Senders take `Ov:` without `A:` to mean that everything is off.
  if (with_accessories &&
      (fresh_ || now.accessories != told_.accessories || (overrides && !now.accessories.empty()))) {
    text += "|A:" + now.accessories;
  }
  if (now.scaled_axes != told_.scaled_axes) {
    text += "|Sc:" + now.scaled_axes;
  }
  if (now.homed != told_.homed || (fresh_ && now.homed)) {
    text += fmt::format("|H:{:d}", now.homed);
  }
  return fresh_ && with_accessories ? text + "|TLR:0" : text;
}

}  // namespace gfpulse::protocol
