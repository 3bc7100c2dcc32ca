#pragma once

#include <functional>
#include <span>

#include "checks/job/following/piece.hpp"
#include "checks/job/following/route.hpp"
#include "checks/setup.hpp"

namespace gfpulse::checks::job {

// Gathers slices into pieces, and hands each on as it ends.
class PieceMaker {
 public:
  using Handler = std::function<void(const Piece&)>;

  PieceMaker(const Setup& setup, Handler on_piece);

  // How many ticks the open piece can still take.
  Ticks room() const { return longest_piece_ - piece_.ticks; }

  void add(const Slice& slice, const Move& move, double distance_mm);

  // Each of these ends the open piece.
  void close();
  void change_moves(const Route& route);
  void interrupt();

 private:
  bool is_in_excused_span();

  Handler on_piece_;
  Ticks longest_piece_;
  std::span<const ByteSpan> excused_;  // Those not yet passed.
  Piece piece_{.opens_passage = true};
};

}  // namespace gfpulse::checks::job
