#include "controller/gcode/requests.hpp"

namespace gfpulse::gcode {
namespace {

void read_overrides(Reading& line) {
  const Code code = line.block.code(Group::overrides);
  const double p = line.take('P').value_or(1);
  line.require(p >= 0, Error::negative_value, "P cannot be negative.");
  const bool enable = code == m_code(48) || (code != m_code(49) && p != 0);
  EnableOverrides& overrides = line.plan.extras->overrides.emplace();
  if (code != m_code(51)) {
    overrides.feed = line.plan.modes.feed_override = enable;
  }
  if (code != m_code(50)) {
    overrides.power = line.plan.modes.power_override = enable;
  }
}

void read_tool_number(Reading& line) {
  const double tool = line.take_required('Q', "M61");
  line.require(tool == std::floor(tool), Error::not_an_integer, "Q takes a whole number, not {}.", tool);
  line.require(tool >= 0, Error::negative_value, "Q cannot be negative.");
  line.plan.tool = static_cast<std::int32_t>(tool);
}

// The one macro is P1, which writes a setting. Without S it would read it into a variable, and we have none.
void read_macro(Reading& line) {
  line.require(line.take_required('P', "G65") == 1, Error::value_out_of_range, "The only macro is G65 P1.");
  const double setting = line.take_required('Q', "G65 P1");
  line.require(setting >= 0 && setting == std::floor(setting), Error::value_out_of_range,
               "There is no setting {}.", setting);
  line.require(
      line.block.groups() == group_bit(Group::macro) && (line.block.letters() & ~letter_set("NPQS")) == 0,
      Error::unused_word, "G65 needs a line to itself.");
  if (const std::optional<double> value = line.take('S')) {
    line.plan.extras->request = WriteSetting{static_cast<int>(setting), *value};
  }
}

// The tray shifts Z, so a move on the same line would begin from the wrong height.
Action read_tray(Reading& line) {
  const double p = line.take_required('P', "M103");
  line.require(p == 0 || p == 1, Error::value_out_of_range, "M103 takes P0 or P1.");
  line.require(!line.has_any(axis_words) && !line.block.axis_command, Error::unexpected_axis_words,
               "M103 cannot share a line with a move.");
  return SetTray{p == 1};
}

void read_machine_code(Reading& line) {
  std::optional<Action>& request = line.plan.extras->request;
  switch (const Code code = line.block.code(Group::machine)) {
    case m_code(98):  // grblHAL answers so when it has no such program.
      line.require(false, Error::missing_word, "This controller has no subprograms for M98 to call.");
      break;
    case m_code(102):
      request = ReloadLaserKeys{};
      break;
    case m_code(103):
      request = read_tray(line);
      break;
    default:
      request = PackageCode{code, line.take('P'), line.take('Q'), line.take('R')};
  }
}

}  // namespace

void read_requests(Reading& line) {
  const Block& block = line.block;
  if (block.has(Group::macro)) {
    read_macro(line);
  }
  if (block.has(Group::tool_change, m_code(61))) {
    read_tool_number(line);
  }
  if (block.has(Group::overrides)) {
    read_overrides(line);
  }
  if (block.has(Group::machine)) {
    read_machine_code(line);
  }
  if (block.has(Group::non_modal, g_code(4))) {
    line.plan.extras->dwell = Dwell{line.checked_dwell(line.take_required('P', "G4"))};
  }
}

}  // namespace gfpulse::gcode
