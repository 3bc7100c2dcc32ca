#include "controller/gcode/arc.hpp"

#include <numbers>

#include "controller/gcode/chords.hpp"
#include "controller/gcode/geometry.hpp"
#include "controller/gcode/trig.hpp"

namespace gfpulse::gcode {
namespace {

constexpr double turn_rad = 2 * std::numbers::pi;
constexpr PerAxis<char> centre_letters{'I', 'J', 'K'};

// Points this close were written alike: it is above the error of our sums, and below a CAM program's last
// digit.
constexpr double same_point_mm = 1e-7;

// A vector in the arc's plane.
struct Flat {
  double u;
  double v;

  double length() const { return norm(u, v); }
  Flat operator-(const Flat& other) const { return {u - other.u, v - other.v}; }
};

void require_round(Reading& line, PlaneAxes axes) {
  const Point& factors = line.state.scaling.factors;
  line.require(std::abs(factors[axes.first]) == std::abs(factors[axes.second]), Error::invalid_target,
               "G51 scales the arc's two axes differently, which would make an ellipse.");
}

// 1 for counterclockwise and -1 for clockwise. A G51 mirror reverses it.
double direction_of(const Reading& line, PlaneAxes axes) {
  const Point& factors = line.state.scaling.factors;
  const bool mirrored = (factors[axes.first] < 0) != (factors[axes.second] < 0);
  return (line.plan.modes.motion == Motion::counterclockwise) != mirrored ? 1 : -1;
}

// From the start to the centre. A negative R asks for the longer way round.
Flat centre_from_radius(Reading& line, PlaneAxes axes, Flat chord) {
  const Letters plane_words = letter_bit(axis_letters[axes.first]) | letter_bit(axis_letters[axes.second]);
  const Letters words = line.block.letters();
  line.require((words & axis_words) != 0, Error::no_axis_words, "An arc with R needs an end point.");
  line.require((words & plane_words) != 0, Error::no_axis_words_in_plane,
               "An arc with R needs a {} or {} word.", axis_letters[axes.first], axis_letters[axes.second]);
  const double radius = *line.take('R') * line.unit_mm() * std::abs(line.state.scaling.factors[axes.first]);
  const double span = chord.length();
  if (!line.require(span > same_point_mm, Error::invalid_target, "A full circle needs its centre, not R.")) {
    return {};
  }
  line.require(span / 2 <= std::abs(radius) + same_point_mm, Error::arc_radius_too_small,
               "The arc's ends are {:.4f} mm apart, too far for a radius of {:.4f} mm.", span,
               std::abs(radius));
  const double rise = std::sqrt(std::max(radius * radius - span * span / 4, 0.0));
  const double leftward = (radius < 0 ? -rise : rise) * direction_of(line, axes) / span;
  return {chord.u / 2 - leftward * chord.v, chord.v / 2 + leftward * chord.u};
}

Flat centre_from_offsets(Reading& line, PlaneAxes axes, Flat chord) {
  const char first = centre_letters[axes.first];
  const char second = centre_letters[axes.second];
  line.require(line.has(first) || line.has(second), Error::no_offsets_in_plane,
               "The arc needs its centre ({} or {}) or its radius (R).", first, second);
  const Flat centre{line.take_length(first, axes.first).value_or(0),
                    line.take_length(second, axes.second).value_or(0)};
  line.take(centre_letters[axes.normal]);  // CAM programs write it, and it says nothing about the circle.

  // As in Grbl: the radii may differ by 0.005 mm, or by a thousandth up to 0.5 mm.
  const double start_radius = centre.length();
  const double end_radius = (chord - centre).length();
  const double allowed = std::clamp(start_radius / 1000, 0.005, 0.5);
  line.require(
      std::abs(end_radius - start_radius) <= allowed + same_point_mm, Error::invalid_target,
      "The arc's radius is {:.4f} mm at its start and {:.4f} mm at its end; they may differ by {:.4f} mm.",
      start_radius, end_radius, allowed);
  return centre;
}

// The angle travelled within one turn, from 0 to a full turn.
double angle_travelled(Flat chord, Flat centre, double direction) {
  if (chord.length() <= same_point_mm) {
    return turn_rad;
  }
  // The chord's parts along the path at its start and away from the centre, both times the radius.
  const double ahead = direction * (centre.v * chord.u - centre.u * chord.v);
  const double outward = -(centre.u * chord.u + centre.v * chord.v);
  const double along_radius = centre.u * centre.u + centre.v * centre.v + outward;
  const double angle = angle_of(along_radius, ahead);
  if (angle >= 0) {
    return angle;
  }
  // Rounding can put the end of a very short arc beside its start and a hair behind. That is no circle.
  const double off_circle = std::abs((chord - centre).length() - centre.length());
  return -angle * centre.length() < off_circle ? 0 : angle + turn_rad;
}

void require_reach_in_range(Reading& line, const Arc& arc, double radius) {
  const double reach = std::min(std::abs(arc.sweep_rad), 2.0) * radius;
  Point farthest = arc.start;
  for (const Axis axis : {arc.first, arc.second}) {
    farthest[axis] += std::copysign(reach, arc.start[axis]);
  }
  line.require_in_range(farthest);
}

}  // namespace

void read_arc(Reading& line) {
  const PlaneAxes axes = axes_of(line.plan.modes.plane);
  const int turns = line.take_count('P');
  const Point& start = line.state.position;
  Arc arc{start, line.take_target(), start, axes.first, axes.second};
  const Flat chord{arc.target[axes.first] - start[axes.first], arc.target[axes.second] - start[axes.second]};
  require_round(line, axes);
  const Flat centre =
      line.has('R') ? centre_from_radius(line, axes, chord) : centre_from_offsets(line, axes, chord);
  arc.centre[axes.first] += centre.u;
  arc.centre[axes.second] += centre.v;

  const double direction = direction_of(line, axes);
  arc.sweep_rad = direction * (angle_travelled(chord, centre, direction) + (turns - 1) * turn_rad);
  if (arc.sweep_rad == 0 || centre.length() <= same_point_mm) {
    line.plan.path = Move{arc.target, line.timed_cut(distance(start, arc.target))};
    return;
  }
  require_reach_in_range(line, arc, centre.length());
  arc.travel = line.timed_cut(length_mm(arc));
  line.plan.path = arc;
}

}  // namespace gfpulse::gcode
