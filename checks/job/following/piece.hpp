#pragma once

#include <cstdint>
#include <vector>

#include "checks/job/following/slice.hpp"
#include "checks/job/reading/move.hpp"

namespace gfpulse::checks::job {

// At most 10 ms of the stream, over which the same moves are in force: one in the body of a move, and several
// at a seam, where rounding leaves open which of them governs a tick.
struct Piece {
  std::vector<Slice> slices;  // Never empty.
  std::vector<const Move*> moves;
  Ticks ticks = 0;
  double distance_mm = 0;      // Along the job's path.
  bool excused = false;        // The FIRE gate may have been closed.
  bool opens_passage = false;  // It begins the stream or follows an interruption.

  // The most that any of the moves has.
  double step_mm = 0;
  double top_speed = 0;
  double acceleration = 0;

  Ticks first_tick() const { return slices.front().tick; }
  Ticks end_tick() const { return first_tick() + ticks; }
  std::int64_t end_offset() const { return slices.back().offset + slices.back().length; }
};

}  // namespace gfpulse::checks::job
