#include "checks/stream/window.hpp"

#include <cstring>
#include <numeric>

namespace gfpulse::checks {

void Window::load(pulse::Bytes bytes) {
  bytes_ = bytes;
  squeezed_ = squeeze(bytes, after_power_, applied_, &ticks_[waiting_]);
  tick_count_ = waiting_ + squeezed_.ticks;
  after_power_ = pulse::is_power(bytes.back());
  classify_ticks(tick_count_ / block_bytes);
}

void Window::load_rest() {
  tick_count_ = waiting_;
  classify_ticks(blocks_for(tick_count_));
}

void Window::classify_ticks(std::size_t whole_blocks) {
  classify({ticks_.data(), tick_count_}, blocks_);
  whole_blocks_ = whole_blocks;
  totals_ = sum_blocks(previous_, tick_blocks());
}

void Window::settle() {
  const std::size_t done = std::min(whole_blocks_ * block_bytes, tick_count_);
  const std::size_t left = tick_count_ - done;
  note_waiting_offsets(done == 0 ? waiting_ : 0, left);
  std::memmove(ticks_.data(), &ticks_[done], left);
  waiting_ = left;

  for (const Axis axis : all_axes) {
    steps_before_[axis] += totals_.steps[axis] - 2 * totals_.minus[axis];
  }
  if (whole_blocks_ > 0) {
    previous_ = tick_blocks().back();
  }
  first_tick_ += static_cast<Ticks>(done);
  first_offset_ += std::ssize(bytes_);
  bytes_ = {};
  whole_blocks_ = 0;
}

// The ticks from `first` to `end` of those that will wait are the last ones of this piece.
void Window::note_waiting_offsets(std::size_t first, std::size_t end) {
  std::int64_t* const offsets = waiting_offsets_.data();
  for (std::size_t byte_end = bytes_.size(); end > first;) {
    // The ticks back to a power byte, or to the start of the block, have offsets in a row.
    const std::size_t in_block = (byte_end - 1) % block_bytes + 1;
    const Mask power = applied_[(byte_end - 1) / block_bytes] & within(in_block);
    const std::size_t row = std::min(in_block - static_cast<std::size_t>(std::bit_width(power)), end - first);
    std::iota(offsets + end - row, offsets + end, first_offset_ + static_cast<std::int64_t>(byte_end - row));
    end -= row;
    byte_end -= row + (power != 0 ? 1 : 0);
  }
}

StreamPlace Window::place_of_byte(std::int64_t offset) const {
  const auto byte_index = static_cast<std::size_t>(offset - first_offset_);
  std::size_t tick_index = waiting_ + byte_index;
  for (std::size_t start = 0; start < byte_index; start += block_bytes) {
    tick_index -=
        static_cast<std::size_t>(std::popcount(applied_[start / block_bytes] & within(byte_index - start)));
  }
  return place(offset, tick_index);
}

StreamPlace Window::place_of_tick(Ticks tick) const {
  const auto tick_index = static_cast<std::size_t>(tick - first_tick_);
  if (tick_index >= tick_count_) {  // One of those that fill up the last block.
    return place(first_offset_, tick_count_);
  }
  if (tick_index < waiting_) {
    return place(waiting_offsets_[tick_index], tick_index);
  }
  auto ticks_to_pass = static_cast<int>(tick_index - waiting_);
  std::size_t block = 0;
  for (; std::popcount(~applied_[block]) <= ticks_to_pass; ++block) {
    ticks_to_pass -= std::popcount(~applied_[block]);
  }
  Mask ticks = ~applied_[block];
  for (; ticks_to_pass > 0; --ticks_to_pass) {
    ticks &= ticks - 1;
  }
  return place(first_offset_ + static_cast<std::int64_t>(block * block_bytes) + first_bit(ticks), tick_index);
}

StreamPlace Window::place(std::int64_t offset, std::size_t tick_index) const {
  Steps moved = steps_before_;
  for (std::size_t start = 0; start < tick_index; start += block_bytes) {
    for (const Axis axis : all_axes) {
      moved[axis] += blocks_[start / block_bytes].motion(axis, within(tick_index - start));
    }
  }
  return setup_.place(offset, first_tick_ + static_cast<Ticks>(tick_index), moved);
}

}  // namespace gfpulse::checks
