#pragma once

#include <cstdint>
#include <deque>

#include "checks/job/reading/move.hpp"
#include "checks/job/reading/move_reader.hpp"

namespace gfpulse::checks::job {

// The moves around the head, read from the job as they are needed. A passage begins and ends with a
// standstill. The move *in hand* is the one that the head is taken to travel. Within a seam, which is a step
// or so to either side of a junction, the moves on both sides are *in force*.
class Route {
 public:
  struct Seams {
    bool crossed;                // The moves in force have changed.
    std::int64_t steps_to_next;  // Until they, or the move in hand, can change again.
  };

  explicit Route(MoveReader& reader) : reader_(reader) {}

  // Takes in hand the standstill that begins the reader's next passage. Earlier moves cease to exist.
  void begin_passage();

  const Move& in_hand() const { return *in_hand_; }
  const Move& previous() const { return moves_[hand_ - 1]; }

  // The move `count` after the one in hand, or null past the end of the passage.
  const Move* ahead(std::size_t count) { return move_at(hand_ + count); }

  // To the next move, or to one that `ahead` has shown.
  void advance(std::size_t count);

  // Brings the moves in force up to date with the head. Those that go out of force last until the next call.
  Seams place_seams(const Steps& head);

  template <class Visit>
  void for_each_in_force(Visit visit) const {
    for (std::size_t index = first_in_force_; index <= last_in_force_; ++index) {
      visit(moves_[index]);
    }
  }

 private:
  const Move* move_at(std::size_t index);
  void forget_passed_moves();

  MoveReader& reader_;
  std::deque<Move> moves_;
  bool passage_read_ = false;
  const Move* in_hand_ = nullptr;

  // Indexes of `moves_`.
  std::size_t hand_ = 0;
  std::size_t first_in_force_ = 0;
  std::size_t last_in_force_ = 0;
};

}  // namespace gfpulse::checks::job
