#pragma once

#include <cstdint>
#include <optional>

#include "checks/job/following/line_findings.hpp"
#include "checks/job/following/piece_maker.hpp"
#include "checks/job/following/route.hpp"
#include "checks/job/following/slice.hpp"
#include "checks/job/reading/move_reader.hpp"
#include "checks/setup.hpp"

namespace gfpulse::checks::job {

// Matches steps to moves in order, and hands the stream on in pieces that know their moves.
//
// A move ends when the head arrives at its end point or, being within reach of it, takes a step toward the
// end of the next. Once the head is out of reach of what is left of its move, it is astray until the next
// interruption: no piece is handed on, because no later tick could be pinned on a line.
class Follower {
 public:
  Follower(const Setup& setup, MoveReader& reader, PieceMaker::Handler on_piece);

  void take(Slice& slice);
  void finish();

  const Steps& head() const { return head_; }
  const Steps& total_steps() const { return total_steps_; }

  // How many steps the head took before it first went astray. Nothing if it never did.
  std::optional<std::int64_t> astray_after() const { return astray_after_; }
  Findings take_departures() { return departures_.take(); }

  // After `finish`: the first move that the head has not travelled, or else the standstill at the end.
  const Move& move_in_hand() const { return route_.in_hand(); }

 private:
  void begin_passage();
  void pass_interruptions(std::int64_t offset);

  int ticks_to_next_event(const Slice& slice) const;
  int follow(const Slice& slice);
  void follow_step(const Slice& tick);
  bool shivers();
  bool reaches_rest_of_move(const Steps& head) const;
  std::size_t moves_ended_early_by(const Slice& tick);
  std::size_t moves_passed_unseen(const Steps& head);
  void go_astray(const Slice& tick, const Steps& head);

  void travel(const Slice& slice, const Steps& head, double share);
  void move_head(const Slice& slice, const Steps& head);
  void end_moves(std::size_t count);
  void advance(std::size_t count);
  void place_seams();

  const Setup& setup_;
  MoveReader& reader_;
  Route route_;
  PieceMaker pieces_;
  std::int64_t interruption_offset_ = 0;

  Steps head_{};
  Steps total_steps_{};
  std::int64_t steps_to_seam_ = 0;  // Until the move in hand or the moves in force can change.

  // Of the move in hand:
  double share_ = 0;
  double farthest_share_ = 0;     // The head may not go back over what it has travelled.
  std::int64_t stray_steps_ = 0;  // Those that did not lead toward its end.

  bool astray_ = false;
  std::optional<std::int64_t> astray_after_;
  LineFindings departures_;
};

}  // namespace gfpulse::checks::job
