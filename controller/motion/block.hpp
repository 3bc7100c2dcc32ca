#pragma once

#include <algorithm>

#include "controller/gcode/actions.hpp"
#include "controller/protocol/overrides.hpp"
#include "sink/pulse/axes.hpp"

namespace gfpulse::motion {

using protocol::Overrides;

// A straight move between two points of the step grid. Speeds are along the move, in mm/s.
struct Block {
  Steps start;
  Steps target;
  double length_mm;
  double acceleration;
  double top_speed;    // What the axes allow.
  double feed;         // What the job asks, before overrides.
  double junction_sq;  // The square of the highest speed at which the corner into this block can be taken.
  double power;        // The S word, or 0 if the block is dark.
  std::int32_t line_number;
  gcode::Travel::Kind kind;
  bool power_follows_speed;

  double cruise_speed(const Overrides& overrides) const {
    using Kind = gcode::Travel::Kind;
    const int percent = kind == Kind::jog ? 100 : kind == Kind::rapid ? overrides.rapid : overrides.feed;
    return std::min(feed * (percent / 100.0), top_speed);
  }
};

}  // namespace gfpulse::motion
