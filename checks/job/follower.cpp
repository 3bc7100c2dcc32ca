#include "checks/job/follower.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace gfpulse::checks::job {
namespace {

// Long enough to measure a speed, and short enough that the speed changes little.
constexpr Duration piece_duration = std::chrono::milliseconds(10);

constexpr std::int64_t beyond_any_stream = std::numeric_limits<std::int64_t>::max();

// At a turn of 30 degrees or more, going straight on is told from a turn that is a little off.
constexpr double plain_turn = 0.5;

// Rounded otherwise, moves of this many steps may have had none.
constexpr std::int64_t most_steps_skipped = 2;

int steps_in(const Slice& slice) {
  return std::popcount(slice.step[x_axis]) + std::popcount(slice.step[y_axis]) +
         std::popcount(slice.step[z_axis]);
}

std::int64_t steps_between(const Steps& a, const Steps& b) {
  return std::abs(a[x_axis] - b[x_axis]) + std::abs(a[y_axis] - b[y_axis]) + std::abs(a[z_axis] - b[z_axis]);
}

// How many ticks it takes for `count` steps, of which the slice holds at least as many.
int ticks_for_steps(const Slice& slice, std::int64_t count) {
  const auto& [x, y, z] = slice.step;
  const Mask doubles = (x & y) | (x & z) | (y & z);
  const Mask triples = x & y & z;
  for (Mask rest = x | y | z;; rest &= rest - 1) {
    const Mask tick = rest & -rest;
    count -= 1 + ((doubles & tick) != 0 ? 1 : 0) + ((triples & tick) != 0 ? 1 : 0);
    if (count <= 0) {
      return first_bit(tick) + 1;
    }
  }
}

}  // namespace

Follower::Follower(const Setup& setup, MoveReader& reader, std::function<void(const Piece&)> on_piece)
    : setup_(setup),
      reader_(reader),
      on_piece_(std::move(on_piece)),
      longest_piece_(setup.mechanics.tick_rate.ticks_in(piece_duration)),
      departures_(setup) {
  start_passage();
}

void Follower::start_passage() {
  moves_.assign(1, reader_.standstill());
  passage_read_ = false;
  in_hand_ = 0;
  last_in_force_ = 0;
  move_ = &moves_.front();
  astray_ = false;
  piece_.fresh = true;
  piece_.excused = false;
  piece_.moves.clear();
  const Interruption* interruption = reader_.next_interruption();
  interruption_offset_ = interruption != nullptr ? interruption->offset : beyond_any_stream;
  next_move();
  place_seams();
}

void Follower::pass_interruptions(std::int64_t offset) {
  while (interruption_offset_ <= offset) {
    // The beam may go out at full speed here.
    piece_.excused = true;
    close_piece();
    reader_.pass_interruption(head_);
    start_passage();
  }
}

void Follower::take(Slice& slice) {
  for (;;) {
    pass_interruptions(slice.offset);
    slice.head = head_;
    int count = ticks_to_next_event(slice);
    if (astray_) {
      Slice front = slice;
      front.keep_first(count);
      count_steps(front);
      head_ = front.head_after(count);
    } else if (!try_ticks(slice, count)) {
      count = take_one_step(slice);
    }
    if (count == slice.length) {
      return;
    }
    slice.drop_first(count);
  }
}

int Follower::ticks_to_next_event(const Slice& slice) const {
  const std::int64_t count = std::min(
      {std::int64_t{slice.length}, interruption_offset_ - slice.offset, longest_piece_ - piece_.ticks});
  if (astray_ || steps_in(slice) < steps_to_seam_) {
    return static_cast<int>(count);
  }
  return std::min(static_cast<int>(count), ticks_for_steps(slice, steps_to_seam_));
}

// The quick way, for as many ticks as lead straight toward the end of the move and stay in its reach.
bool Follower::try_ticks(const Slice& slice, int count) {
  Slice front = slice;
  front.keep_first(count);
  if (front.any_step() == 0) {
    add_to_piece(front, share_, head_);
    return true;
  }
  const Steps head = front.head_after(count);
  const double share = move_->share_at(head);
  if (!leads_to_end(*move_, front) || !move_->is_near(head, share)) {
    return false;
  }
  add_to_piece(front, share, head);
  return true;
}

// Takes the ticks ahead of the first step or, if there are none, that step. Returns how many it took.
int Follower::take_one_step(const Slice& slice) {
  Slice front = slice;
  front.keep_first(std::max(first_bit(slice.any_step()), 1));
  if (front.any_step() == 0) {
    add_to_piece(front, share_, head_);
    return front.length;
  }
  if (!leads_to_end(*move_, front)) {
    ++stray_steps_;
    turn_early(front);
  }
  const Steps head = front.head_after(1);
  // An early turn may have been a step or two too early.
  const bool lingers = stray_steps_ <= 2 * most_steps_skipped && previous_.reaches(head);
  if (move_->reaches(head) || catch_up(head) || lingers) {
    add_to_piece(front, move_->share_at(head), head);
    place_seams();
  } else {
    go_astray(front, head);
  }
  return 1;
}

// Ends the move in hand if the head is within reach of its end and the step belongs to a move just ahead.
// In doubt it does not: among moves of a step or two, lagging can be mended and running ahead cannot.
void Follower::turn_early(const Slice& step) {
  for (std::size_t index = in_hand_ + 1; const Move* later = move_at(index); ++index) {
    if (later->odometer_from - move_->odometer_to > most_steps_skipped ||
        !moves_[index - 1].is_near(head_, 1)) {
      return;
    }
    if (leads_to_end(*later, step)) {
      skip_to(index);
      return;
    }
  }
}

// The steps that seemed to stray may have travelled later moves, which another controller rounded otherwise.
bool Follower::catch_up(const Steps& head) {
  std::int64_t farthest =
      move_->odometer_to - steps_between(head_, move_->to) + 2 * stray_steps_ + most_steps_skipped;
  for (std::size_t index = in_hand_ + 1; const Move* later = move_at(index); ++index) {
    if (later->odometer_from > farthest) {
      break;
    }
    if (later->reaches(head)) {
      skip_to(index);
      return true;
    }
    // A path that trembles on the edge between two steps has any number of them, or none.
    if (move_->is_near(later->to, 1)) {
      farthest += later->odometer_to - later->odometer_from;
    }
  }
  return false;
}

void Follower::skip_to(std::size_t index) {
  while (in_hand_ < index) {
    next_move();
  }
  place_seams();
}

// Whether every step shortens the way to the end of the move.
bool Follower::leads_to_end(const Move& move, const Slice& slice) const {
  bool leads = true;
  for (const Axis axis : all_axes) {
    const std::int64_t left = move.to[axis] - head_[axis];
    leads &= slice.minus[axis] == (left < 0 ? slice.step[axis] : 0);
    leads &= std::popcount(slice.step[axis]) <= std::abs(left);
  }
  return leads;
}

void Follower::add_to_piece(const Slice& slice, double share, const Steps& head) {
  piece_.slices.emplace_back(slice).move = move_;
  piece_.ticks += slice.length;
  piece_.distance_mm += (share - share_) * move_->length_mm;
  share_ = share;
  head_ = head;
  count_steps(slice);
  steps_to_seam_ -= steps_in(slice);
  if (steps_to_seam_ <= 0) {
    place_seams();
  }
  if (piece_.ticks == longest_piece_) {
    close_piece();
  }
}

void Follower::count_steps(const Slice& slice) {
  for (const Axis axis : all_axes) {
    total_steps_[axis] += std::popcount(slice.step[axis]);
  }
}

void Follower::go_astray(const Slice& slice, const Steps& head) {
  close_piece();
  if (!ever_astray_) {
    steps_followed_ = steps_between(total_steps_, {});
  }
  astray_ = ever_astray_ = true;
  head_ = head;
  count_steps(slice);

  const double share_of_previous = previous_.share_at(head);
  const bool overshoots =
      move_->turn >= plain_turn && share_of_previous > 1 && previous_.is_near(head, share_of_previous);
  const Move& blamed = overshoots ? previous_ : *move_;
  departures_.add(slice, 0, blamed.line, [&]() -> std::string {
    if (blamed.is_standstill()) {
      return "the head moves on after the job's last move";
    }
    const Point target = setup_.position_mm(blamed.to);
    return fmt::format("the head {} X{:.3f} Y{:.3f} Z{:.3f}", overshoots ? "runs past" : "leaves the path to",
                       target[x_axis], target[y_axis], target[z_axis]);
  });
}

void Follower::next_move() {
  previous_ = *move_;
  stray_steps_ = 0;
  move_ = move_at(++in_hand_);
  share_ = move_->share_at(head_);
}

// Null past the standstill that ends the passage.
const Move* Follower::move_at(std::size_t index) {
  if (index == moves_.size() && !passage_read_) {
    if (Move& move = moves_.emplace_back(); !reader_.read(move)) {
      move = reader_.standstill();
      passage_read_ = true;
    }
  }
  return index < moves_.size() ? &moves_[index] : nullptr;
}

// Brings the moves in force up to date with the head, and counts the steps until they next change.
void Follower::place_seams() {
  while (!move_->is_standstill() && steps_between(head_, move_->to) == 0) {
    next_move();
  }
  const std::int64_t left = steps_between(head_, move_->to);
  const std::int64_t odometer =
      move_->is_standstill() ? move_->odometer_to + left : move_->odometer_to - left;
  steps_to_seam_ = std::max<std::int64_t>(left, 1);

  std::size_t first = 0;
  for (; first < in_hand_; ++first) {
    const Move& after = moves_[first + 1];
    if (const std::int64_t way = after.odometer_from + after.seam_steps + 1 - odometer; way > 0) {
      steps_to_seam_ = std::min(steps_to_seam_, way);
      break;
    }
  }
  std::size_t last = std::max(last_in_force_, in_hand_);
  for (; const Move* after = move_at(last + 1); ++last) {
    if (const std::int64_t way = after->odometer_from - after->seam_steps - odometer; way > 0) {
      steps_to_seam_ = std::min(steps_to_seam_, way);
      break;
    }
  }
  if (first == 0 && last == last_in_force_ && !piece_.moves.empty()) {
    return;
  }

  close_piece();
  for (; first > 0; --first, --in_hand_, --last) {
    moves_.pop_front();
  }
  last_in_force_ = last;
  piece_.moves.clear();
  piece_.step_mm = piece_.top_speed = piece_.acceleration = 0;
  for (std::size_t index = 0; index <= last; ++index) {
    const Move& move = moves_[index];
    piece_.moves.push_back(&move);
    piece_.step_mm = std::max(piece_.step_mm, move.step_mm);
    piece_.top_speed = std::max(piece_.top_speed, move.top_speed);
    piece_.acceleration = std::max(piece_.acceleration, move.acceleration);
  }
}

void Follower::close_piece() {
  if (piece_.slices.empty()) {
    return;
  }
  const std::vector<ByteSpan>& excuses = setup_.history.excused;
  const Slice& last = piece_.slices.back();
  while (next_excuse_ < excuses.size() && excuses[next_excuse_].to < piece_.slices.front().offset) {
    ++next_excuse_;
  }
  piece_.excused |= next_excuse_ < excuses.size() && excuses[next_excuse_].from <= last.offset + last.length;

  on_piece_(piece_);
  piece_.slices.clear();
  piece_.ticks = 0;
  piece_.distance_mm = 0;
  piece_.fresh = piece_.excused = false;
}

void Follower::finish() {
  // An interruption past the end still says that the rest was dropped.
  pass_interruptions(beyond_any_stream - 1);
  close_piece();
  while (!astray_ && !move_->is_standstill() && move_->is_near(head_, 1)) {
    skip_to(in_hand_ + 1);
  }
  if (!ever_astray_) {
    steps_followed_ = steps_between(total_steps_, {});
  }
}

}  // namespace gfpulse::checks::job
