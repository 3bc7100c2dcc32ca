#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "checks/job/move.hpp"
#include "checks/job/slice.hpp"
#include "checks/result.hpp"
#include "checks/setup.hpp"

namespace gfpulse::checks::job {

// A short stretch of the stream over which the same moves may be in force: one move in the body of a move,
// and several at a seam, where rounding leaves open which of them governs a tick.
struct Piece {
  std::vector<Slice> slices;  // Never empty.
  std::vector<const Move*> moves;
  Ticks ticks = 0;
  double distance_mm = 0;  // Along the job's path.
  bool excused = false;    // The FIRE gate may have been closed.
  bool fresh = false;      // Nothing before it bears on it: it begins the stream or follows an interruption.

  // The most that any of the moves has.
  double step_mm = 0;
  double top_speed = 0;
  double acceleration = 0;

  Ticks first_tick() const { return slices.front().tick; }
  Ticks end_tick() const { return first_tick() + ticks; }
};

// The findings of one rule. A fault that lasts along a line of the job counts once.
class LineFindings {
 public:
  explicit LineFindings(const Setup& setup) : setup_(setup) {}

  // A fault at tick `index` of `slice`. `describe` gives the message, and runs only if it is kept.
  template <class Describe>
  void add(const Slice& slice, int index, const text::Line& line, Describe&& describe) {
    if (std::exchange(last_line_, line.number) == line.number) {
      return;
    }
    findings_.add([&] {
      return Finding{describe(),
                     setup_.place(slice.offset + index, slice.tick + index, slice.head_after(index + 1)),
                     line.number > 0 ? std::optional(source_of(line)) : std::nullopt};
    });
  }

  template <class Describe>
  void add(const Slice& slice, int index, Describe&& describe) {
    add(slice, index, slice.move->line, describe);
  }

  template <class Describe>
  void add_at_end(const Piece& piece, Describe&& describe) {
    add(piece.slices.back(), piece.slices.back().length - 1, describe);
  }

  Findings take() { return std::move(findings_); }

 private:
  const Setup& setup_;
  std::int64_t last_line_ = -1;
  Findings findings_;
};

// The worst shortfall or excess over any stretch that ends now: a running sum that never goes below zero.
class Ledger {
 public:
  // Returns the balance if it has outgrown `credit`, and then starts afresh. Otherwise 0.
  double add(double amount, double credit) {
    // What a large credit covered is no fault just because the next move has a smaller one.
    if (credit < credit_) {
      balance_ *= credit / credit_;
    }
    credit_ = credit;
    balance_ = std::max(balance_ + amount, 0.0);
    return balance_ > credit ? std::exchange(balance_, 0) : 0;
  }

  void clear() { balance_ = 0; }

 private:
  double balance_ = 0;
  double credit_ = 0;
};

}  // namespace gfpulse::checks::job
