#pragma once

#include <optional>
#include <vector>

#include "checks/views/straight.hpp"

namespace gfpulse::views {

// The moves that the head made with the laser off. When there are too many, the longest are kept.
class Travel {
 public:
  static constexpr std::size_t most_moves = 16384;

  struct Move {
    Xy from;
    Xy to;
  };

  void move(Xy from, Xy to);

  // The laser has fired, or the stream is over.
  void stop() {
    if (line_) {
      keep({line_->start(), line_->end()});
      line_.reset();
    }
  }

  const std::vector<Move>& moves() const { return moves_; }
  bool thinned() const { return thinned_; }

 private:
  void keep(Move move);

  std::optional<Straight> line_;
  std::vector<Move> moves_;
  double shortest_mm_ = 0.5;  // At first, just longer than the dark between two pulses of the density model.
  bool thinned_ = false;
};

}  // namespace gfpulse::views
