#include "controller/gcode/chords.hpp"

#include <algorithm>
#include <cmath>

#include "controller/gcode/geometry.hpp"
#include "controller/gcode/trig.hpp"

namespace gfpulse::gcode {
namespace {

// A fiftieth of the finest step. It bounds the number of chords whatever $12 says.
constexpr double finest_tolerance_mm = 1e-4;

double radius_at(const Arc& arc, const Point& point) {
  return norm(point[arc.first] - arc.centre[arc.first], point[arc.second] - arc.centre[arc.second]);
}

// The three axes are numbered 0, 1 and 2.
Axis helix_axis(const Arc& arc) { return static_cast<Axis>(3 - arc.first - arc.second); }

}  // namespace

Chords::Chords(const Arc& arc, double tolerance_mm) : arc_(arc) {
  const double start_radius = radius_at(arc, arc.start);
  const double end_radius = radius_at(arc, arc.target);
  if (start_radius > 0) {
    // A chord across an angle a lies at most r a^2 / 8 inside the circle.
    const double radius = std::max(start_radius, end_radius);
    const double chords_per_rad = std::sqrt(radius / (8 * std::max(tolerance_mm, finest_tolerance_mm)));
    count_ = static_cast<std::int64_t>(std::abs(arc.sweep_rad) * chords_per_rad) + 1;
    radius_growth_ = end_radius / start_radius - 1;
  }
}

std::optional<Point> Chords::next() {
  if (given_ == count_) {
    return std::nullopt;
  }
  if (++given_ == count_) {
    return arc_.target;
  }
  // Each point is worked out from the start, so no error builds up. Unequal radii make a spiral, not a kink.
  const double part = static_cast<double>(given_) / static_cast<double>(count_);
  const auto [sine, cosine] = sine_cosine(arc_.sweep_rad * part);
  const double growth = 1 + radius_growth_ * part;
  const double u = (arc_.start[arc_.first] - arc_.centre[arc_.first]) * growth;
  const double v = (arc_.start[arc_.second] - arc_.centre[arc_.second]) * growth;
  const Axis helix = helix_axis(arc_);
  Point point{};
  point[arc_.first] = arc_.centre[arc_.first] + (u * cosine - v * sine);
  point[arc_.second] = arc_.centre[arc_.second] + (u * sine + v * cosine);
  point[helix] = arc_.start[helix] + (arc_.target[helix] - arc_.start[helix]) * part;
  return point;
}

double length_mm(const Arc& arc) {
  const Axis helix = helix_axis(arc);
  return norm(arc.sweep_rad * radius_at(arc, arc.start), arc.target[helix] - arc.start[helix]);
}

}  // namespace gfpulse::gcode
