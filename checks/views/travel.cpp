#include "checks/views/travel.hpp"

#include <algorithm>
#include <functional>

namespace gfpulse::views {

void Travel::move(Xy from, Xy to) {
  if (!line_) {
    line_.emplace(from);
  }
  if (line_->offer(to) == Straight::Fit::breaks) {
    const Xy corner = line_->end();
    keep({line_->start(), corner});
    line_.emplace(corner).offer(to);
  }
}

void Travel::keep(Move move) {
  const auto length_mm = [](const Move& each) { return (each.to - each.from).length(); };
  if (length_mm(move) <= shortest_mm_) {
    return;
  }
  if (moves_.size() == most_moves) {
    const auto middle = moves_.begin() + most_moves / 2;
    std::ranges::nth_element(moves_, middle, std::greater{}, length_mm);
    shortest_mm_ = length_mm(*middle);
    moves_.erase(middle, moves_.end());
    thinned_ = true;
  }
  moves_.push_back(move);
}

}  // namespace gfpulse::views
