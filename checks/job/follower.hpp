#pragma once

#include <cstdint>
#include <deque>
#include <functional>

#include "checks/job/move_reader.hpp"
#include "checks/job/piece.hpp"
#include "checks/job/slice.hpp"
#include "checks/setup.hpp"

namespace gfpulse::checks::job {

// Matches steps to moves in order, and hands the stream on in pieces that know their moves.
//
// A move ends when the head arrives at its end point or, being within reach of it, takes a step toward the
// end of the next. Once the head is out of reach of its move, it is astray until the next interruption: no
// piece is handed on, because no later tick could be pinned on a line.
class Follower {
 public:
  Follower(const Setup& setup, MoveReader& reader, std::function<void(const Piece&)> on_piece);

  void take(Slice& slice);
  void finish();

  const Steps& head() const { return head_; }
  const Steps& total_steps() const { return total_steps_; }
  bool ever_astray() const { return ever_astray_; }
  std::int64_t steps_followed() const { return steps_followed_; }
  Findings take_departures() { return departures_.take(); }

  // After `finish`: the first move that the head has not travelled, or else the standstill at the end.
  const Move& move_in_hand() const { return *move_; }

 private:
  void start_passage();
  void pass_interruptions(std::int64_t offset);
  int ticks_to_next_event(const Slice& slice) const;
  bool try_ticks(const Slice& slice, int count);
  int take_one_step(const Slice& slice);
  void turn_early(const Slice& step);
  bool catch_up(const Steps& head);
  void skip_to(std::size_t index);
  bool leads_to_end(const Move& move, const Slice& slice) const;
  void add_to_piece(const Slice& slice, double share, const Steps& head);
  void go_astray(const Slice& slice, const Steps& head);
  void count_steps(const Slice& slice);
  void next_move();
  const Move* move_at(std::size_t index);
  void place_seams();
  void close_piece();

  const Setup& setup_;
  MoveReader& reader_;
  std::function<void(const Piece&)> on_piece_;
  Ticks longest_piece_;

  // Each passage between interruptions begins and ends with a standstill.
  std::deque<Move> moves_;  // From the first that may still be in force.
  bool passage_read_ = false;
  std::size_t in_hand_ = 0;
  std::size_t last_in_force_ = 0;
  const Move* move_ = nullptr;  // The one in hand.
  Move previous_;

  Steps head_{};
  double share_ = 0;
  std::int64_t steps_to_seam_ = 0;  // Until the move in hand or the moves in force change.
  std::int64_t stray_steps_ = 0;    // Since the move in hand began.
  std::int64_t interruption_offset_ = 0;
  std::size_t next_excuse_ = 0;
  Piece piece_;

  bool astray_ = false;
  bool ever_astray_ = false;
  Steps total_steps_{};
  std::int64_t steps_followed_ = 0;
  LineFindings departures_;
};

}  // namespace gfpulse::checks::job
