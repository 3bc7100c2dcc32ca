#include "checks/job/following/route.hpp"

#include <algorithm>

namespace gfpulse::checks::job {

void Route::begin_passage() {
  moves_.assign(1, reader_.standstill());
  passage_read_ = false;
  hand_ = first_in_force_ = last_in_force_ = 0;
  in_hand_ = &moves_.front();
}

void Route::advance(std::size_t count) {
  hand_ += count;
  in_hand_ = move_at(hand_);
}

const Move* Route::move_at(std::size_t index) {
  if (index == moves_.size() && !passage_read_) {
    if (Move& move = moves_.emplace_back(); !reader_.read(move)) {
      move = reader_.standstill();
      passage_read_ = true;
    }
  }
  return index < moves_.size() ? &moves_[index] : nullptr;
}

Route::Seams Route::place_seams(const Steps& head) {
  forget_passed_moves();
  const std::int64_t left = in_hand_->steps_left(head);
  const std::int64_t odometer = in_hand_->odometer_to + (in_hand_->is_standstill() ? left : -left);
  std::int64_t steps_to_next = std::max<std::int64_t>(left, 1);

  // A move goes out of force past the seam at the start of the next.
  std::size_t first = first_in_force_;
  for (; first < hand_; ++first) {
    const Move& next = moves_[first + 1];
    if (const std::int64_t way = next.odometer_from + next.seam_steps + 1 - odometer; way > 0) {
      steps_to_next = std::min(steps_to_next, way);
      break;
    }
  }
  // A move comes into force where the seam at its start begins.
  std::size_t last = std::max(last_in_force_, hand_);
  for (; const Move* next = move_at(last + 1); ++last) {
    if (const std::int64_t way = next->odometer_from - next->seam_steps - odometer; way > 0) {
      steps_to_next = std::min(steps_to_next, way);
      break;
    }
  }
  const bool crossed = first != first_in_force_ || last != last_in_force_;
  first_in_force_ = first;
  last_in_force_ = last;
  return {crossed, steps_to_next};
}

void Route::forget_passed_moves() {
  for (; first_in_force_ > 0 && hand_ > 1; --first_in_force_, --hand_, --last_in_force_) {
    moves_.pop_front();
  }
}

}  // namespace gfpulse::checks::job
