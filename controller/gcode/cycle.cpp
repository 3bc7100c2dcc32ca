#include "controller/gcode/cycle.hpp"

namespace gfpulse::gcode {
namespace {

bool dwells(Motion motion) {
  return motion == Motion::drill_dwell || motion == Motion::bore_stop || motion == Motion::bore_dwell;
}

bool pecks(Motion motion) { return motion == Motion::peck || motion == Motion::chip_break; }

// The first line of a cycle gives all its words. Later lines inherit those that they leave out.
Cycle read_cycle_words(Reading& line, Axis axis) {
  const Modes& modes = line.plan.modes;
  const std::optional<Cycle>& last = line.state.cycle;
  const bool continues =
      last && modes.motion == line.state.modes.motion && modes.plane == line.state.modes.plane;
  const auto given = [&](char letter) {
    line.require(continues || line.has(letter), Error::missing_word, "The cycle needs its {} word.", letter);
    return line.has(letter);
  };

  Cycle cycle = continues ? *last : Cycle{};
  if (given('R')) {
    const double origin = modes.incremental ? line.state.position[axis] : line.work_offset(axis);
    cycle.retract = origin + *line.take_length('R', axis);
  }
  if (given(axis_letters[axis])) {
    cycle.bottom = (modes.incremental ? cycle.retract : line.work_offset(axis)) + *line.take_axis(axis);
  }
  line.require(cycle.retract >= cycle.bottom, Error::invalid_retract, "R is below the bottom of the hole.");
  if (dwells(modes.motion) && given('P')) {
    cycle.dwell_s = line.checked_dwell(*line.take('P'));
  }
  if (pecks(modes.motion) && given('Q')) {
    cycle.peck = *line.take('Q') * line.unit_mm();
    line.require(cycle.peck > 0, Error::negative_value, "Q must be above zero.");
  }
  return cycle;
}

int count_plunges(Reading& line, const Cycle& cycle, int holes) {
  constexpr double rounding = 1e-9;  // So that a depth of a whole number of pecks gets no extra one.
  const double plunges =
      cycle.peck > 0 ? std::ceil((cycle.retract - cycle.bottom) / cycle.peck - rounding) : 1;
  const bool few = line.require(plunges * holes <= max_repeats, Error::value_out_of_range,
                                "The cycle would plunge more than {} times.", max_repeats);
  return few && plunges > 1 ? static_cast<int>(plunges) : 1;
}

Point hole_at(const Drilling& drilling, int index) {
  Point hole = drilling.first_hole;
  for (const Axis axis : all_axes) {
    hole[axis] += drilling.spacing[axis] * index;
  }
  return hole;
}

class Driller {
 public:
  Driller(const Drilling& drilling, Motion motion, const Point& position, std::vector<Action>& out)
      : drilling_(drilling), motion_(motion), position_(position), out_(out) {}

  void drill(Point hole) {
    const Cycle& cycle = drilling_.cycle;
    const Axis axis = drilling_.axis;
    const double clearance = hole[axis];
    rapid_to(std::max(position_[axis], cycle.retract));
    hole[axis] = position_[axis];
    go(hole, rapid());
    rapid_to(cycle.retract);
    for (int plunge = 1; plunge < drilling_.plunges; ++plunge) {
      const double depth = cycle.retract - cycle.peck * plunge;
      feed_to(depth);
      rapid_to(motion_ == Motion::peck ? cycle.retract
                                       : std::min(depth + drilling_.chip_break_mm, cycle.retract));
    }
    feed_to(cycle.bottom);
    if (cycle.dwell_s > 0) {
      out_.emplace_back(Dwell{cycle.dwell_s});
    }
    if (motion_ == Motion::bore || motion_ == Motion::bore_dwell) {
      feed_to(cycle.retract);
    }
    rapid_to(clearance);
  }

  const Point& position() const { return position_; }

 private:
  Travel rapid() const { return {Travel::Kind::rapid, drilling_.travel.laser, drilling_.travel.power}; }
  void rapid_to(double height) { go(at_height(height), rapid()); }
  void feed_to(double height) { go(at_height(height), drilling_.travel); }

  Point at_height(double height) const {
    Point point = position_;
    point[drilling_.axis] = height;
    return point;
  }

  void go(const Point& target, const Travel& travel) {
    if (target != position_) {
      out_.emplace_back(Move{target, travel});
      position_ = target;
    }
  }

  const Drilling& drilling_;
  Motion motion_;
  Point position_;
  std::vector<Action>& out_;
};

}  // namespace

void read_cycle(Reading& line) {
  const Modes& modes = line.plan.modes;
  const Point& start = line.state.position;
  const Axis axis = axes_of(modes.plane).normal;
  const Cycle cycle = read_cycle_words(line, axis);
  line.require(!line.has('L') || line.block.value('L') > 0, Error::not_positive, "L must be above zero.");
  const int holes = line.take_count('L');
  line.require(!modes.inverse_time, Error::unsupported_command, "A canned cycle does not work under G93.");

  Drilling drilling{.cycle = cycle,
                    .axis = axis,
                    .first_hole = line.take_target(),
                    .spacing = {},
                    .holes = holes,
                    .plunges = count_plunges(line, cycle, holes),
                    .chip_break_mm = line.dialect.chip_break_retract_mm,
                    .travel = line.travel(Travel::Kind::feed)};
  if (modes.incremental) {
    for (const Axis each : all_axes) {
      drilling.spacing[each] = drilling.first_hole[each] - start[each];
    }
  }
  drilling.first_hole[axis] = modes.retract_to_r ? cycle.retract : std::max(cycle.retract, start[axis]);

  Point last_hole = hole_at(drilling, holes - 1);
  for (const double height : {cycle.retract, cycle.bottom}) {
    last_hole[axis] = height;
    line.require_in_range(last_hole);
  }
  line.plan.path = drilling;
}

Point expand(const Drilling& drilling, Motion motion, const Point& position, std::vector<Action>& out) {
  Driller driller(drilling, motion, position, out);
  for (int hole = 0; hole < drilling.holes; ++hole) {
    const std::size_t actions_before = out.size();
    driller.drill(hole_at(drilling, hole));
    if (hole > 0 && out.size() == actions_before) {
      break;  // The holes have no depth and no spacing. The limit on a job's moves would not bound this work.
    }
  }
  return driller.position();
}

}  // namespace gfpulse::gcode
