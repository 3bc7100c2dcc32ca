#include "controller/gcode/spline.hpp"

#include "controller/gcode/geometry.hpp"

namespace gfpulse::gcode {
namespace {

using ControlPoints = std::array<Point, 4>;

Point take_handle(Reading& line, char x_letter, char y_letter) {
  return {line.take_length(x_letter, x_axis).value_or(0), line.take_length(y_letter, y_axis).value_or(0), 0};
}

Point shifted(const Point& point, const Point& by, double times = 1) {
  return {point[x_axis] + by[x_axis] * times, point[y_axis] + by[y_axis] * times, point[z_axis]};
}

ControlPoints read_cubic(Reading& line, const Point& start, const Point& end) {
  line.require(line.has('P') && line.has('Q'), Error::missing_word, "G5 needs P and Q.");
  const std::optional<Point>& tangent = line.state.spline_tangent;
  line.require(tangent || (line.has('I') && line.has('J')), Error::missing_word,
               "G5 needs I and J unless it continues another G5.");
  const Point leaving = tangent && !line.has_any(letter_set("IJ")) ? *tangent : take_handle(line, 'I', 'J');
  return {start, shifted(start, leaving), shifted(end, take_handle(line, 'P', 'Q')), end};
}

// A quadratic curve is the cubic whose handles reach two thirds of the way to its one control point.
ControlPoints read_quadratic(Reading& line, const Point& start, const Point& end) {
  line.require(line.has('I') && line.has('J'), Error::missing_word, "G5.1 needs I and J.");
  const Point handle = take_handle(line, 'I', 'J');
  line.require(handle != Point{}, Error::value_out_of_range, "I and J of G5.1 cannot both be zero.");
  const Point end_to_control = shifted(shifted(start, handle), end, -1);
  return {start, shifted(start, handle, 2.0 / 3), shifted(end, end_to_control, 2.0 / 3), end};
}

// Over a part h of the curve a chord strays by at most h^2 / 8 times the second derivative, and that is at
// most six times the larger second difference of the control points.
int chord_count(const ControlPoints& points) {
  const auto bend = [&](std::size_t middle) {
    const Point difference = shifted(shifted(points[middle - 1], points[middle + 1]), points[middle], -2);
    return norm(difference[x_axis], difference[y_axis]);
  };
  const double sharpest = std::min(std::max(bend(1), bend(2)), 8 * max_coordinate_mm);
  return static_cast<int>(std::sqrt(6 * sharpest / (8 * spline_tolerance_mm))) + 1;
}

template <class Visit>
void for_each_chord_end(const ControlPoints& points, Visit visit) {
  const int count = chord_count(points);
  for (int chord = 1; chord < count; ++chord) {
    const double t = static_cast<double>(chord) / count;
    const double s = 1 - t;
    Point point = points[0];
    for (const Axis axis : {x_axis, y_axis}) {
      point[axis] = s * s * (s * points[0][axis] + 3 * t * points[1][axis]) +
                    t * t * (3 * s * points[2][axis] + t * points[3][axis]);
    }
    visit(point);
  }
  visit(points[3]);
}

double curve_length(const ControlPoints& points) {
  double length = 0;
  Point last = points[0];
  for_each_chord_end(points, [&](const Point& point) {
    length += distance(last, point);
    last = point;
  });
  return length;
}

}  // namespace

void read_spline(Reading& line) {
  const Modes& modes = line.plan.modes;
  line.require(modes.plane == Plane::xy, Error::wrong_plane, "A spline needs G17.");
  line.require(!line.has('Z'), Error::axis_command_conflict, "A spline cannot move Z.");
  const Point& start = line.state.position;
  const Point end = line.take_target();
  const ControlPoints points =
      modes.motion == Motion::cubic_spline ? read_cubic(line, start, end) : read_quadratic(line, start, end);
  line.require_in_range(points[1]);
  line.require_in_range(points[2]);
  line.plan.path = Spline{points, line.timed_cut(modes.inverse_time ? curve_length(points) : 0)};
}

void expand(const Spline& spline, std::vector<Action>& out) {
  for_each_chord_end(spline.points, [&](const Point& point) {
    out.emplace_back(Move{point, spline.travel});
  });
}

}  // namespace gfpulse::gcode
