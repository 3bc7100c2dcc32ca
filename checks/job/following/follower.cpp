#include "checks/job/following/follower.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <string>
#include <utility>

#include "checks/report/text.hpp"

namespace gfpulse::checks::job {
namespace {

constexpr std::int64_t beyond_any_stream = std::numeric_limits<std::int64_t>::max();

// At a turn of 30 degrees or more, going straight on is told from a turn that is a little off.
constexpr double plain_turn = 0.5;

// Rounded otherwise, moves of this many steps may have had none.
constexpr std::int64_t most_steps_skipped = 2;

// In a knot of tiny moves the wrong one may be in hand, and the head may seem to go back along it by
// this much more than its reach.
constexpr double most_steps_back = 4;

// Rounding may hide any number of steps among moves this short.
bool is_in_a_knot(const Move& move) {
  constexpr std::int64_t longest_in_a_knot = 8;
  return move.after_stepless_travel ||
         (!move.is_standstill() && move.odometer_to - move.odometer_from <= longest_in_a_knot);
}

// Whether every step of the slice shortens the way to the end of the move.
bool leads_to_end(const Slice& slice, const Move& move) {
  bool leads = true;
  for (const Axis axis : all_axes) {
    const std::int64_t left = move.to[axis] - slice.head[axis];
    leads &= slice.minus[axis] == (left < 0 ? slice.step[axis] : 0);
    leads &= std::popcount(slice.step[axis]) <= std::abs(left);
  }
  return leads;
}

}  // namespace

Follower::Follower(const Setup& setup, MoveReader& reader, PieceMaker::Handler on_piece)
    : setup_(setup),
      reader_(reader),
      route_(reader),
      pieces_(setup, std::move(on_piece)),
      departures_(setup) {
  begin_passage();
}

void Follower::begin_passage() {
  const Interruption* interruption = reader_.next_interruption();
  interruption_offset_ = interruption != nullptr ? interruption->offset : beyond_any_stream;
  astray_ = false;
  route_.begin_passage();
  end_moves(1);
}

void Follower::pass_interruptions(std::int64_t offset) {
  while (interruption_offset_ <= offset) {
    pieces_.interrupt();
    reader_.pass_interruption(head_);
    begin_passage();
  }
}

void Follower::take(Slice& slice) {
  for (;;) {
    pass_interruptions(slice.offset);
    slice.head = head_;
    const int count = ticks_to_next_event(slice);
    const int taken = count == slice.length ? follow(slice) : follow(slice.first(count));
    if (taken == slice.length) {
      return;
    }
    slice.drop_first(taken);
  }
}

// Up to an interruption, the end of the piece or a seam.
int Follower::ticks_to_next_event(const Slice& slice) const {
  const auto count = static_cast<int>(
      std::min({std::int64_t{slice.length}, interruption_offset_ - slice.offset, pieces_.room()}));
  if (astray_ || slice.step_count() < steps_to_seam_) {
    return count;
  }
  return std::min(count, slice.ticks_for_steps(steps_to_seam_));
}

// Takes the whole slice if it keeps to the move in hand, as nearly all do. Otherwise it takes the first step,
// or the ticks ahead of that. Returns how many ticks it took.
int Follower::follow(const Slice& slice) {
  if (astray_) {
    move_head(slice, slice.head_after());
    return slice.length;
  }
  if (slice.any_step() != 0) {
    const Steps head = slice.head_after();
    const Move& move = route_.in_hand();
    if (const double share = move.share_at(head); leads_to_end(slice, move) && move.is_near(head, share)) {
      travel(slice, head, share);
      return slice.length;
    }
  }
  const int still_ticks = std::min(first_bit(slice.any_step()), slice.length);
  if (still_ticks == 0) {
    follow_step(slice.first(1));
    return 1;
  }
  pieces_.add(slice.first(still_ticks), route_.in_hand(), 0);
  return still_ticks;
}

// A step that may be out of line only because another controller rounds otherwise.
void Follower::follow_step(const Slice& tick) {
  if (!leads_to_end(tick, route_.in_hand())) {
    ++stray_steps_;
    end_moves(moves_ended_early_by(tick));
  }
  const Steps head = tick.head_after();
  if (shivers()) {
    go_astray(tick, head);
    return;
  }
  farthest_share_ = std::max(farthest_share_, share_);
  if (!reaches_rest_of_move(head)) {
    const std::size_t passed = moves_passed_unseen(head);
    // The move before may have been ended a step or two too early.
    const bool lingers = stray_steps_ <= 2 * most_steps_skipped && route_.previous().reaches(head);
    if (passed == 0 && !lingers) {
      go_astray(tick, head);
      return;
    }
    end_moves(passed);
  }
  travel(tick, head, route_.in_hand().share_at(head));
  place_seams();  // A stray step leads away from the next seam.
}

// Steps to and fro keep within reach and hide a burn on one spot. Rounding crosses the reach once at most.
bool Follower::shivers() {
  const Move& move = route_.in_hand();
  if (static_cast<double>(stray_steps_) <=
      2 * (move.reach[x_axis] + move.reach[y_axis] + move.reach[z_axis])) {
    return false;
  }
  const Move* next = route_.ahead(1);
  return !is_in_a_knot(route_.previous()) && !is_in_a_knot(move) && (next == nullptr || !is_in_a_knot(*next));
}

bool Follower::reaches_rest_of_move(const Steps& head) const {
  const Move& move = route_.in_hand();
  const double back_mm = most_steps_back / setup_.mechanics.steps_per_mm(x_axis);
  const bool went_far = farthest_share_ * move.length_mm > back_mm;
  return move.reaches(head, went_far ? farthest_share_ - back_mm / move.length_mm : 0);
}

// Moves end early if the head is within reach of their ends and the step belongs to the move after them.
// In doubt none does: among moves of a step or two, lagging can be mended and running ahead cannot.
std::size_t Follower::moves_ended_early_by(const Slice& tick) {
  for (std::size_t count = 1; const Move* later = route_.ahead(count); ++count) {
    const std::int64_t skipped = later->odometer_from - route_.in_hand().odometer_to;
    if (skipped > most_steps_skipped || !route_.ahead(count - 1)->is_near(head_, 1)) {
      break;
    }
    if (leads_to_end(tick, *later)) {
      return count;
    }
  }
  return 0;
}

// The steps that seemed to stray may have travelled later moves, up to one that has `head` in its reach.
std::size_t Follower::moves_passed_unseen(const Steps& head) {
  const Move& move = route_.in_hand();
  std::int64_t farthest = move.odometer_to - move.steps_left(head_) + 2 * stray_steps_ + most_steps_skipped;
  for (std::size_t count = 1; const Move* later = route_.ahead(count); ++count) {
    if (later->odometer_from > farthest) {
      break;
    }
    if (later->reaches(head)) {
      return count;
    }
    // A path that trembles on the edge between two steps has any number of them, or none.
    if (move.is_near(later->to, 1)) {
      farthest += later->odometer_to - later->odometer_from;
    }
  }
  return 0;
}

void Follower::go_astray(const Slice& tick, const Steps& head) {
  pieces_.close();
  astray_ = true;
  astray_after_ = astray_after_.value_or(step_count(total_steps_));
  move_head(tick, head);

  const Move& previous = route_.previous();
  const double share = previous.share_at(head);
  const bool overshoots = route_.in_hand().turn >= plain_turn && share > 1 && previous.is_near(head, share);
  const Move& blamed = overshoots ? previous : route_.in_hand();
  departures_.add(tick, 0, blamed.line, [&]() -> std::string {
    if (blamed.is_standstill()) {
      return "the head moves on after the job's last move";
    }
    const std::string target = checks::describe(setup_.position_mm(blamed.to));
    if (overshoots) {
      return "the head runs past " + target;
    }
    if (shivers()) {
      return "the head shivers on its way to " + target;
    }
    return (blamed.reaches(head) ? "the head turns back on its way to " : "the head leaves the path to ") +
           target;
  });
}

// Pins the slice on the move in hand. It ends at `head`, which is `share` of the way.
void Follower::travel(const Slice& slice, const Steps& head, double share) {
  const Move& move = route_.in_hand();
  pieces_.add(slice, move, (share - std::exchange(share_, share)) * move.length_mm);
  move_head(slice, head);
  steps_to_seam_ -= slice.step_count();
  if (steps_to_seam_ <= 0) {
    place_seams();
  }
}

void Follower::move_head(const Slice& slice, const Steps& head) {
  head_ = head;
  for (const Axis axis : all_axes) {
    total_steps_[axis] += std::popcount(slice.step[axis]);
  }
}

void Follower::end_moves(std::size_t count) {
  if (count > 0) {
    advance(count);
    place_seams();
  }
}

void Follower::advance(std::size_t count) {
  route_.advance(count);
  share_ = route_.in_hand().share_at(head_);
  farthest_share_ = 0;
  stray_steps_ = 0;
}

void Follower::place_seams() {
  while (!route_.in_hand().is_standstill() && route_.in_hand().steps_left(head_) == 0) {
    advance(1);
  }
  const Route::Seams seams = route_.place_seams(head_);
  steps_to_seam_ = seams.steps_to_next;
  if (seams.crossed) {
    pieces_.change_moves(route_);
  }
}

void Follower::finish() {
  // An interruption past the end still says that the rest was dropped.
  pass_interruptions(beyond_any_stream - 1);
  pieces_.close();
  while (!astray_ && !route_.in_hand().is_standstill() && route_.in_hand().is_near(head_, 1)) {
    end_moves(1);
  }
}

}  // namespace gfpulse::checks::job
