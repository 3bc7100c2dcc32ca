#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <variant>

#include "controller/gcode/actions.hpp"
#include "controller/gcode/state.hpp"

// A line after validation: all that it will do, in machine coordinates. Carrying it out cannot fail.
namespace gfpulse::gcode {

// G28 and G30.
struct Return {
  std::optional<Point> waypoint;
  Point target;
  Travel travel;
};

// A cubic Bezier curve in the XY plane.
struct Spline {
  std::array<Point, 4> points;
  Travel travel;
};

// The holes of one line of a canned cycle.
struct Drilling {
  Cycle cycle;
  Axis axis;
  Point first_hole;  // At the height to which the head withdraws.
  Point spacing;
  int holes;
  int plunges;  // For each hole.
  double chip_break_mm;
  Travel travel;
};

using Path = std::variant<std::monostate, Move, Arc, Return, Spline, Drilling>;

// What few lines do, kept apart so that the others need not pay for it.
struct Extras {
  Offsets offsets;
  Scaling scaling;
  std::optional<OffsetsChanged> offsets_changed;
  std::optional<EnableOverrides> overrides;
  std::optional<Action> request;  // Of the machine: a setting, the laser keys, the tray or a package code.
  std::optional<Dwell> dwell;
};

struct Plan {
  explicit Plan(const State& state)
      : modes(state.modes), feed_mm_min(state.feed_mm_min), power(state.power), tool(state.tool) {}

  Modes modes;
  double feed_mm_min;
  double power;
  std::int32_t tool;
  std::int32_t line_number = 0;
  Path path;
  std::optional<Extras> extras;
};

}  // namespace gfpulse::gcode
