#include "controller/gcode/execute.hpp"

#include "controller/gcode/cycle.hpp"
#include "controller/gcode/spline.hpp"

namespace gfpulse::gcode {
namespace {

void switch_outputs(const Block& block, const Plan& plan, const State& state, std::vector<Action>& out) {
  const Laser laser = plan.modes.laser;
  const bool power_at_rest =
      block.has('S') && !block.has(Group::macro) && std::holds_alternative<std::monostate>(plan.path);
  if (block.has(Group::laser) || (power_at_rest && laser != Laser::off)) {
    out.emplace_back(
        SetLaser{laser, laser != state.modes.laser || (power_at_rest && plan.power != state.power)});
  }
  if (plan.modes.flood != state.modes.flood) {
    out.emplace_back(SetCoolant{plan.modes.flood});
  }
}

void adopt_modes(const Plan& plan, State& state) {
  if (plan.modes.motion != state.modes.motion || plan.modes.plane != state.modes.plane) {
    state.cycle.reset();
    state.spline_tangent.reset();
  }
  state.modes = plan.modes;
  state.feed_mm_min = plan.feed_mm_min;
  state.power = plan.power;
  state.tool = plan.tool;
  state.line_number = plan.line_number;
}

void apply_extras(const Extras& extras, State& state, std::vector<Action>& out) {
  const auto append = [&](const auto& action) {
    if (action) {
      out.emplace_back(*action);
    }
  };
  append(extras.overrides);
  append(extras.request);
  append(extras.dwell);
  append(extras.offsets_changed);
  state.offsets = extras.offsets;
  state.scaling = extras.scaling;
}

struct Follow {
  void operator()(std::monostate /*no path*/) const {}

  void operator()(const Move& move) const {
    out.emplace_back(move);
    state.position = move.target;
  }

  void operator()(const Arc& arc) const {
    out.emplace_back(arc);
    state.position = arc.target;
  }

  void operator()(const Return& path) const {
    if (path.waypoint) {
      (*this)(Move{*path.waypoint, path.travel});
    }
    (*this)(Move{path.target, path.travel});
  }

  void operator()(const Spline& spline) const {
    expand(spline, out);
    const Point& handle = spline.points[2];
    const Point& end = state.position = spline.points[3];
    if (state.modes.motion == Motion::cubic_spline) {
      state.spline_tangent = Point{end[x_axis] - handle[x_axis], end[y_axis] - handle[y_axis], 0};
    }
  }

  void operator()(const Drilling& drilling) const {
    state.position = expand(drilling, state.modes.motion, state.position, out);
    state.cycle = drilling.cycle;
  }

  State& state;
  std::vector<Action>& out;
};

// As in Grbl, the units, the retract mode, the tool offset, G92, F and S outlast a program.
void end_program(State& state, std::vector<Action>& out) {
  const Modes last = state.modes;
  state.modes = {.motion = Motion::line,
                 .inches = last.inches,
                 .retract_to_r = last.retract_to_r,
                 .tool_offset = last.tool_offset};
  if (last.inverse_time) {
    state.feed_mm_min = 0;
  }
  state.scaling = {};
  state.cycle.reset();
  state.spline_tangent.reset();
  if (last.coordinate_system != state.modes.coordinate_system) {
    out.emplace_back(OffsetsChanged{.stored = false});
  }
  out.emplace_back(ProgramEnd{});
}

}  // namespace

void execute(const Block& block, const Plan& plan, State& state, std::vector<Action>& out) {
  if (block.message) {
    out.emplace_back(Message{std::string(*block.message)});
  }
  switch_outputs(block, plan, state, out);
  adopt_modes(plan, state);
  if (plan.extras) {
    apply_extras(*plan.extras, state, out);
  }
  std::visit(Follow{state, out}, plan.path);
  if (block.has(Group::stop, m_code(2)) || block.has(Group::stop, m_code(30))) {
    end_program(state, out);
  } else if (block.has(Group::stop)) {
    out.emplace_back(Pause{.optional = block.code(Group::stop) == m_code(1)});
  }
}

}  // namespace gfpulse::gcode
