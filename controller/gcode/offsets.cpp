#include "controller/gcode/offsets.hpp"

namespace gfpulse::gcode {
namespace {

Offsets& change_offsets(Reading& line, OffsetsChanged change) {
  Extras& extras = *line.plan.extras;
  change.stored |= extras.offsets_changed && extras.offsets_changed->stored;
  extras.offsets_changed = change;
  return extras.offsets;
}

// Sets each named axis of `offset` to its word.
void set_to_words(Reading& line, Point& offset) {
  for (const Axis axis : all_axes) {
    offset[axis] = line.take_axis(axis).value_or(offset[axis]);
  }
  line.require_in_range(offset);
}

// Sets each named axis of `offset` so that, beside `other` and the tool offset, the head is at its word.
void set_from_position(Reading& line, Point& offset, const Point& other) {
  for (const Axis axis : all_axes) {
    if (const std::optional<double> here = line.take_axis(axis)) {
      offset[axis] = line.state.position[axis] - other[axis] - line.state.offsets.tool[axis] - *here;
    }
  }
  line.require_in_range(offset);
}

void read_scaling(Reading& line) {
  Scaling& scaling = line.plan.extras->scaling;
  if (line.block.has(Group::scaling, g_code(50))) {
    line.require(!line.has_any(axis_words), Error::unexpected_axis_words, "G50 takes no axis words.");
    scaling = {};
    return;
  }
  line.require(line.has_any(axis_words), Error::no_axis_words, "G51 needs a factor for X, Y or Z.");
  for (const Axis axis : all_axes) {
    scaling.factors[axis] = line.take(axis_letters[axis]).value_or(scaling.factors[axis]);
    line.require(scaling.factors[axis] != 0, Error::value_out_of_range, "A G51 factor cannot be zero.");
  }
}

void read_tool_offset(Reading& line) {
  Point& tool = line.plan.extras->offsets.tool;
  if (line.plan.modes.tool_offset) {
    line.require(line.has_any(axis_words), Error::tool_offset_axis, "G43.1 needs an X, Y or Z word.");
    set_to_words(line, tool);
  } else {
    tool = {};
  }
  if (tool != line.state.offsets.tool) {
    change_offsets(line, {.stored = false});
  }
}

void read_g10(Reading& line) {
  line.require(line.has('P') == line.block.has('P'), Error::word_conflict,
               "G10 and another command on the line both want its P word.");
  // The order of these decides the error's number, which is grblHAL's.
  line.require(line.has('L'), Error::unsupported_command, "G10 needs L2 or L20.");
  const double form = line.take('L').value_or(0);
  const double p = line.take('P').value_or(0);
  line.require(p >= 0, Error::negative_value, "P cannot be negative.");
  line.require(form != 2 || !line.has('R'), Error::unsupported_command,
               "G10 cannot rotate a coordinate system.");
  line.require(line.has_any(axis_words), Error::no_axis_words, "G10 needs an X, Y or Z word.");
  line.require(form == 2 || form == 20, Error::unsupported_command, "G10 needs L2 or L20.");
  constexpr std::size_t systems = coordinate_system_names.size();
  if (!line.require(p >= 0 && p < systems + 1, Error::unknown_coordinate_system, "P must be from 0 to {}.",
                    systems)) {
    return;
  }
  const std::size_t system = p < 1 ? line.plan.modes.coordinate_system : static_cast<std::size_t>(p) - 1;
  const std::size_t first_lockable = systems - line.dialect.locked_systems.size();
  line.require(system < first_lockable || !line.dialect.locked_systems[system - first_lockable],
               Error::coordinate_system_locked, "{} is locked by $486.", coordinate_system_names[system]);
  Point& offset = change_offsets(line, {.stored = true}).systems[system];
  if (form == 2) {
    set_to_words(line, offset);
  } else {
    set_from_position(line, offset, line.state.offsets.g92);
  }
}

void read_g92(Reading& line) {
  line.require(line.has_any(axis_words), Error::no_axis_words, "G92 needs an X, Y or Z word.");
  Offsets& offsets = change_offsets(line, {.stored = true});
  set_from_position(line, offsets.g92, offsets.systems[line.plan.modes.coordinate_system]);
  offsets.g92_suspended = offsets.g92;
}

void put_g92_in_force(Reading& line, const Point& shift) {
  change_offsets(line, {.stored = shift != line.state.offsets.g92}).g92 = shift;
}

// With axis words, the head goes by way of them, and only those axes return. As in grblHAL, G51 ends.
void read_return(Reading& line, const Point& stored) {
  Return path{std::nullopt, stored, line.travel(Travel::Kind::rapid)};
  if (line.has_any(axis_words)) {
    for (const Axis axis : all_axes) {
      path.target[axis] = line.has(axis_letters[axis]) ? stored[axis] : line.state.position[axis];
    }
    path.waypoint = line.take_target();
  }
  line.require_in_range(path.target);
  line.plan.path = path;
  line.plan.extras->scaling = {};
}

void read_non_modal(Reading& line) {
  const Offsets& before = line.state.offsets;
  switch (line.block.code(Group::non_modal)) {
    case g_code(10):
      return read_g10(line);
    case g_code(28):
      return read_return(line, before.g28);
    case g_code(30):
      return read_return(line, before.g30);
    case g_code(92):
      return read_g92(line);
    case g_code(28, 1):
      change_offsets(line, {.stored = true}).g28 = line.state.position;
      break;
    case g_code(30, 1):
      change_offsets(line, {.stored = true}).g30 = line.state.position;
      break;
    case g_code(53):
      line.require(line.plan.modes.motion == Motion::rapid || line.plan.modes.motion == Motion::line,
                   Error::g53_needs_straight_motion, "G53 works only with G0 or G1.");
      break;
    case g_code(92, 1):
      change_offsets(line, {.stored = true}).g92_suspended = {};
      return put_g92_in_force(line, {});
    case g_code(92, 2):
      return put_g92_in_force(line, {});
    case g_code(92, 3):
      return put_g92_in_force(line, before.g92_suspended);
    default:  // G4 is a request.
      break;
  }
}

}  // namespace

void read_offsets(Reading& line) {
  if (line.block.has(Group::scaling)) {
    read_scaling(line);
  }
  if (line.block.has(Group::tool_offset)) {
    read_tool_offset(line);
  }
  if (line.plan.modes.coordinate_system != line.state.modes.coordinate_system) {
    change_offsets(line, {.stored = false});
  }
  if (line.block.has(Group::non_modal)) {
    read_non_modal(line);
  }
}

}  // namespace gfpulse::gcode
