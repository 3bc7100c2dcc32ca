#pragma once

#include <deque>

#include "checks/job/following/piece.hpp"
#include "checks/setup.hpp"

namespace gfpulse::checks::job {

// In millimetres a tick.
struct SpeedRange {
  double low = 0;
  double high = 0;
};

// Bounds the head's speed during each piece in turn. The mean speed over a span that ends with the piece
// bounds every speed in it, given the acceleration.
class SpeedGauge {
 public:
  explicit SpeedGauge(const Setup& setup);

  SpeedRange measure(const Piece& piece);

  // The most along any path, in millimetres a tick squared.
  double top_acceleration() const { return top_acceleration_; }

 private:
  struct Milestone {
    Ticks tick;
    double distance_mm;
    double step_mm;
  };

  Ticks shortest_span_;
  double top_acceleration_;

  std::deque<Milestone> milestones_;  // The ends of the latest pieces.
  double acceleration_ = 0;           // That of the moves in force,
  Ticks acceleration_since_ = 0;      // which has been the same since this tick.
};

}  // namespace gfpulse::checks::job
