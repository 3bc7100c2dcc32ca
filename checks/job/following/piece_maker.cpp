#include "checks/job/following/piece_maker.hpp"

#include <algorithm>
#include <utility>

namespace gfpulse::checks::job {
namespace {

// Long enough to measure a speed, and short enough that the speed changes little.
constexpr Duration piece_duration = std::chrono::milliseconds(10);

}  // namespace

PieceMaker::PieceMaker(const Setup& setup, Handler on_piece)
    : on_piece_(std::move(on_piece)),
      longest_piece_(setup.mechanics.tick_rate.ticks_in(piece_duration)),
      excused_(setup.history.excused) {}

void PieceMaker::add(const Slice& slice, const Move& move, double distance_mm) {
  piece_.slices.emplace_back(slice).move = &move;
  piece_.ticks += slice.length;
  piece_.distance_mm += distance_mm;
  if (room() == 0) {
    close();
  }
}

void PieceMaker::close() {
  if (piece_.slices.empty()) {
    return;
  }
  piece_.excused |= is_in_excused_span();
  on_piece_(piece_);
  piece_.slices.clear();
  piece_.ticks = 0;
  piece_.distance_mm = 0;
  piece_.opens_passage = piece_.excused = false;
}

void PieceMaker::change_moves(const Route& route) {
  close();
  piece_.moves.clear();
  piece_.step_mm = piece_.top_speed = piece_.acceleration = 0;
  route.for_each_in_force([this](const Move& move) {
    piece_.moves.push_back(&move);
    piece_.step_mm = std::max(piece_.step_mm, move.step_mm);
    piece_.top_speed = std::max(piece_.top_speed, move.top_speed);
    piece_.acceleration = std::max(piece_.acceleration, move.acceleration);
  });
}

void PieceMaker::interrupt() {
  piece_.excused = !piece_.slices.empty();  // The beam may go out at full speed here.
  close();
  piece_.opens_passage = true;
}

bool PieceMaker::is_in_excused_span() {
  while (!excused_.empty() && excused_.front().to < piece_.slices.front().offset) {
    excused_ = excused_.subspan(1);
  }
  return !excused_.empty() && excused_.front().from <= piece_.end_offset();
}

}  // namespace gfpulse::checks::job
