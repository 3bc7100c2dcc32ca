#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>

#include "checks/result.hpp"
#include "controller/config/mechanics.hpp"
#include "controller/text/lines.hpp"
#include "sink/pulse/axes.hpp"

namespace gfpulse::checks::job {

// How far another controller's arithmetic may put a point from ours, before either rounds it: single
// precision, and steps a millimetre cut to three places.
inline constexpr double rounding_doubt_steps = 0.25;

constexpr Steps steps_from(const Steps& from, const Steps& to) {
  return {to[x_axis] - from[x_axis], to[y_axis] - from[y_axis], to[z_axis] - from[z_axis]};
}

// The steps of all axes together, whichever way they go.
inline std::int64_t step_count(const Steps& steps) {
  return std::abs(steps[x_axis]) + std::abs(steps[y_axis]) + std::abs(steps[z_axis]);
}

inline double length_of(const Point& span) {
  return std::sqrt(span[x_axis] * span[x_axis] + span[y_axis] * span[y_axis] + span[z_axis] * span[z_axis]);
}

// Cuts that have no step here, but lie so near the edge between two that another controller may find one.
struct SteplessCuts {
  double lowest_power;
  double highest_power;
  double feed;  // This and the mode are the last one's.
  bool dynamic;
};

// A straight move of the job between two points of the step grid, which count from the stream's first byte.
// Speeds are in millimetres a tick. A move of no length is the standstill before or after the others.
struct Move {
  text::Line line{};
  Steps from{};
  Steps to{};
  Point reach{};           // How many steps another controller's rounding may put the head off this move.
  Point share_per_step{};  // How much of the move a step toward plus covers.
  Axis major = x_axis;     // The axis with the most steps.
  double length_mm = 0;
  double step_mm = 0;       // Along the move, between two steps of the major axis.
  double feed = 0;          // As programmed, which is what M4 compares the speed with.
  double top_speed = 0;     // Under the highest override, and within the axes' rates.
  double acceleration = 0;  // The most that the axes allow along it, in millimetres a tick squared.
  double step_ticks = 0;    // The longest that one step can take: from rest to rest, at the lowest override.
  double turn = 0;          // From 0, straight on from the move before, to 1 at a right angle or more.
  bool after_stop = false;  // The job may bring the head to rest, or put the laser out, ahead of this move.
  bool after_stepless_travel = false;  // The job goes somewhere within one step ahead of this move.

  double power = 0;      // S, or 0 if the move is dark.
  bool dynamic = false;  // M4
  config::PowerScale scale;
  std::optional<SteplessCuts> stepless_cuts;  // Between the move before and this one.

  // The odometer counts the steps of all axes together.
  std::int64_t odometer_from = 0;
  std::int64_t odometer_to = 0;
  int seam_steps = 0;  // How far from `odometer_from` this move may take over from the one before.

  bool fires() const { return power > 0; }
  bool is_standstill() const { return odometer_from == odometer_to; }
  std::int64_t steps_left(const Steps& head) const { return step_count(steps_from(head, to)); }

  // 0 at the start and 1 at the end.
  double share_at(const Steps& head) const {
    double share = 0;
    for (const Axis axis : all_axes) {
      share += static_cast<double>(head[axis] - from[axis]) * share_per_step[axis];
    }
    return share;
  }

  // Whether the head is within reach of the point at `share` of the move's line.
  bool is_near(const Steps& head, double share) const {
    bool near = true;
    for (const Axis axis : all_axes) {
      const double off =
          static_cast<double>(head[axis] - from[axis]) - share * static_cast<double>(to[axis] - from[axis]);
      near &= off * off <= reach[axis] * reach[axis];
    }
    return near;
  }

  // Whether the head is within reach of the move, or of its part from `from_share` on.
  bool reaches(const Steps& head, double from_share = 0) const {
    return is_near(head, std::min(std::max(share_at(head), from_share), 1.0));
  }
};

// Nothing for line 0, which stands before the job's first.
inline std::optional<SourceLine> source_of(const text::Line& line) {
  constexpr std::size_t longest_kept = 1024;  // A refused line may be as long as the whole job.
  if (line.number == 0) {
    return std::nullopt;
  }
  return SourceLine{line.number, std::string(line.text.substr(0, longest_kept))};
}

}  // namespace gfpulse::checks::job
