#include "checks/views/recorder.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace gfpulse::views {

using checks::Block;
using checks::block_bytes;

namespace {

// The mean of the numbers of the set bits, summed one binary digit of those numbers at a time.
double mean_bit(checks::Mask mask) {
  constexpr std::array<checks::Mask, 6> with_digit{0xAAAAAAAAAAAAAAAA, 0xCCCCCCCCCCCCCCCC,
                                                   0xF0F0F0F0F0F0F0F0, 0xFF00FF00FF00FF00,
                                                   0xFFFF0000FFFF0000, 0xFFFFFFFF00000000};
  int sum = 0;
  for (std::size_t digit = 0; digit < with_digit.size(); ++digit) {
    sum += std::popcount(mask & with_digit[digit]) << digit;
  }
  return static_cast<double>(sum) / std::popcount(mask);
}

}  // namespace

Recorder::Recorder(const checks::Setup& setup) : plane_(setup), trace_(setup) {}

void Recorder::feed(pulse::Bytes bytes) {
  if (!partial_block_.empty()) {
    const pulse::Bytes head = bytes.first(std::min(bytes.size(), block_bytes - partial_block_.size()));
    partial_block_.insert(partial_block_.end(), head.begin(), head.end());
    if (partial_block_.size() < block_bytes) {
      return;
    }
    record(partial_block_);
    bytes = bytes.subspan(head.size());
  }
  const pulse::Bytes tail = bytes.last(bytes.size() % block_bytes);
  record(bytes.first(bytes.size() - tail.size()));
  partial_block_.assign(tail.begin(), tail.end());
}

Recording Recorder::finish() {
  record(partial_block_);
  deposit();
  travel_.stop();
  trace_.finish(mark_);
  double pitch_mm = std::max(rows_.pitch_mm(), columns_.pitch_mm());
  if (pitch_mm > 0) {
    // Rows and pulses lie on whole steps, which adds patterns of its own to a fine engraving.
    pitch_mm = std::max(pitch_mm + plane_.step_mm(), 10 * plane_.step_mm());
  }
  return {develop(std::exchange(grid_, {}), pitch_mm), std::move(travel_), std::move(trace_)};
}

void Recorder::record(pulse::Bytes bytes) {
  for_each_block(bytes, [this](const Block& block, pulse::Bytes own) { record_block(block, own); });
}

void Recorder::record_block(const Block& block, pulse::Bytes bytes) {
  const Xy from = plane_.at(mark_.moved);
  const auto size = static_cast<int>(bytes.size());
  const int piece = piece_bytes(block);
  for (int begin = 0; begin < size;) {
    const int power = begin + std::countr_zero(block.power >> begin);
    if (power == begin) {
      mark_.pass(bytes[static_cast<std::size_t>(begin++)]);
    } else {
      const int end = std::min({begin + piece, power, size});
      pass_ticks(block, begin, end);
      begin = end;
    }
  }

  const Xy to = plane_.at(mark_.moved);
  if (block.fire != 0) {
    travel_.stop();
    if (block.step[y_axis] == 0) {
      rows_.burn(to.y, std::abs(to.x - from.x));
    }
    if (block.step[x_axis] == 0) {
      columns_.burn(to.x, std::abs(to.y - from.y));
    }
  } else if (block.any_step() != 0) {
    travel_.move(from, to);
  }
  trace_.reach(mark_, (block.fire | block.any_step()) != 0);
}

// A lit block is taken in pieces, in each of which the head crosses no more than about a cell.
int Recorder::piece_bytes(const Block& block) const {
  int piece = block_bytes;
  if (block.fire != 0) {
    const int steps = std::max(std::popcount(block.step[x_axis]), std::popcount(block.step[y_axis]));
    for (double mm = steps * plane_.step_mm(); mm > grid_.cell_mm() && piece > 1; mm /= 2) {
      piece /= 2;
    }
  }
  return piece;
}

void Recorder::pass_ticks(const Block& block, int begin, int end) {
  const Xy from = plane_.at(mark_.moved);
  mark_.pass_ticks(block, begin, end);
  const checks::Mask whole = checks::first_bytes(end - begin);
  const checks::Mask lit = (block.fire >> begin) & whole;
  if (lit == 0) {
    return;
  }

  // Taking the middle of the piece instead would make the density model's pulses beat against the pieces.
  const double share = lit == whole ? 0.5 : (mean_bit(lit) + 0.5) / (end - begin);
  const Xy middle = from + (plane_.at(mark_.moved) - from) * share;
  const double ticks = std::popcount(lit) * mark_.duty * (1.0 / pulse::full_duty);
  if ((middle - gathered_.from).squared() * 4 > grid_.cell_mm() * grid_.cell_mm()) {
    deposit();
    gathered_.from = middle;
  }
  gathered_.ticks += ticks;
  gathered_.moment = gathered_.moment + middle * ticks;
  trace_.add_energy(ticks);
}

void Recorder::deposit() {
  if (gathered_.ticks > 0) {
    grid_.add(gathered_.moment * (1 / gathered_.ticks), gathered_.ticks * trace_.seconds(1));
  }
  gathered_ = {};
}

Recording record_stream(const checks::Setup& setup, pulse::Bytes stream) {
  Recorder recorder(setup);
  recorder.feed(stream);
  return recorder.finish();
}

}  // namespace gfpulse::views
