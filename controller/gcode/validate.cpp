#include "controller/gcode/validate.hpp"

#include <bit>

#include "controller/gcode/arc.hpp"
#include "controller/gcode/cycle.hpp"
#include "controller/gcode/geometry.hpp"
#include "controller/gcode/offsets.hpp"
#include "controller/gcode/reading.hpp"
#include "controller/gcode/requests.hpp"
#include "controller/gcode/spline.hpp"

namespace gfpulse::gcode {
namespace {

std::uint8_t coordinate_system_of(Code code) {
  return static_cast<std::uint8_t>((code - g_code(54)) / 10 + code % 10);
}

Laser laser_of(Code code) {
  switch (code) {
    case m_code(3):
      return Laser::constant;
    case m_code(4):
      return Laser::dynamic;
    default:
      return Laser::off;
  }
}

void select_mode(Group group, Code code, Modes& modes) {
  switch (group) {
    case Group::motion:
      modes.motion = static_cast<Motion>(code);
      break;
    case Group::plane:
      modes.plane = static_cast<Plane>((code - g_code(17)) / 10);
      break;
    case Group::units:
      modes.inches = code == g_code(20);
      break;
    case Group::distance:
      modes.incremental = code == g_code(91);
      break;
    case Group::feed_mode:
      modes.inverse_time = code == g_code(93);
      break;
    case Group::coordinate_system:
      modes.coordinate_system = coordinate_system_of(code);
      break;
    case Group::tool_offset:
      modes.tool_offset = code == g_code(43, 1);
      break;
    case Group::retract:
      modes.retract_to_r = code == g_code(99);
      break;
    case Group::laser:
      modes.laser = laser_of(code);
      break;
    case Group::coolant:
      modes.flood = code == m_code(8);
      break;
    default:  // Not a mode, or the only mode of its group.
      break;
  }
}

void select_modes(const Block& block, Modes& modes) {
  for (Groups groups = block.groups(); groups != 0; groups &= groups - 1) {
    const auto group = static_cast<Group>(std::countr_zero(groups));
    select_mode(group, block.code(group), modes);
  }
}

void read_line_number(Reading& line) {
  if (const std::optional<double> number = line.take('N')) {
    line.require(*number <= max_line_number, Error::invalid_line_number, "N is at most {:.0f}.",
                 max_line_number);
    line.plan.line_number = static_cast<std::int32_t>(*number);
  }
}

// An inverse time holds for one line, and is no feed rate for the lines after G93 ends.
void read_feed(Reading& line) {
  Plan& plan = line.plan;
  if (const std::optional<double> feed = line.take('F')) {
    plan.feed_mm_min = plan.modes.inverse_time ? *feed : *feed * line.unit_mm();
  } else if (plan.modes.inverse_time || line.state.modes.inverse_time) {
    plan.feed_mm_min = 0;
  }
}

void read_straight(Reading& line) {
  if (!line.has_any(axis_words)) {
    return;
  }
  const Point target = line.take_target();
  if (line.plan.modes.motion == Motion::rapid) {
    line.plan.path.emplace<Move>(Move{target, line.travel(Travel::Kind::rapid)});
  } else {
    const double length = line.plan.modes.inverse_time ? distance(line.state.position, target) : 0;
    line.plan.path.emplace<Move>(Move{target, line.timed_cut(length)});
  }
}

void read_motion(Reading& line) {
  const Modes& modes = line.plan.modes;
  if (modes.motion == Motion::none) {
    line.require(false, Error::unexpected_axis_words, "G80 is in force, so the axis words need G0 or G1.");
    return;
  }
  if (modes.motion != Motion::rapid && line.plan.feed_mm_min == 0) {
    line.require(!modes.inverse_time, Error::no_feed_rate, "Under G93 each move needs its own F above zero.");
    line.require(false, Error::no_feed_rate, "The move has no feed rate: it needs an F above zero.");
  }
  switch (modes.motion) {
    case Motion::rapid:
    case Motion::line:
      return read_straight(line);
    case Motion::clockwise:
    case Motion::counterclockwise:
      return read_arc(line);
    case Motion::cubic_spline:
    case Motion::quadratic_spline:
      return read_spline(line);
    default:
      return read_cycle(line);
  }
}

void require_all_words_used(Reading& line) {
  line.require(line.left() == 0, Error::unused_word, "No command on the line uses its {} word.",
               static_cast<char>('A' + std::countr_zero(line.left())));
}

bool suits_a_jog(const Block& block) {
  Groups allowed = group_set({Group::units, Group::distance, Group::coordinate_system});
  allowed |= block.has(Group::non_modal, g_code(53)) ? group_bit(Group::non_modal) : 0;
  return (block.groups() & ~allowed) == 0;
}

}  // namespace

Plan validate(const Block& block, const State& state, const Dialect& dialect, Refusal& refusal) {
  constexpr Groups extra_groups =
      group_set({Group::non_modal, Group::coordinate_system, Group::tool_offset, Group::scaling, Group::macro,
                 Group::tool_change, Group::overrides, Group::machine});
  Plan plan(state);
  Reading line(block, state, dialect, plan, refusal);
  select_modes(block, plan.modes);
  read_line_number(line);
  read_feed(line);
  if (const std::optional<double> tool = line.take('T')) {
    plan.tool = static_cast<std::int32_t>(*tool);
  }
  if (!block.has(Group::macro)) {  // Its S is an argument.
    plan.power = line.take('S').value_or(plan.power);
  }
  if ((block.groups() & extra_groups) != 0) [[unlikely]] {
    plan.extras = Extras{state.offsets, state.scaling};
    read_requests(line);
    read_offsets(line);
  }
  if (block.axis_command ? block.axis_command == Group::motion : line.has_any(axis_words)) {
    read_motion(line);
  }
  require_all_words_used(line);
  return plan;
}

Move validate_jog(const Block& block, const State& state, const Dialect& dialect, Refusal& refusal) {
  // A jog is the operator's own move, so a job's G51 and G93 do not apply.
  State unscaled = state;
  unscaled.scaling = {};
  Plan plan(state);
  Reading line(block, unscaled, dialect, plan, refusal);
  select_modes(block, plan.modes);
  read_line_number(line);
  plan.feed_mm_min = line.take('F').value_or(0) * line.unit_mm();
  line.require(plan.feed_mm_min > 0, Error::no_feed_rate, "A jog needs an F above zero.");
  line.require(suits_a_jog(block) && plan.modes.coordinate_system == state.modes.coordinate_system,
               Error::invalid_jog, "A jog cannot hold that command.");
  const bool has_axis_words = line.has_any(axis_words);
  const Point target = line.take_target();
  require_all_words_used(line);
  line.require(has_axis_words, Error::no_axis_words, "A jog needs an X, Y or Z word.");
  return {target, line.travel(Travel::Kind::jog)};
}

}  // namespace gfpulse::gcode
