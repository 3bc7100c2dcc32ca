#include "checks/stream/window.hpp"

#include <cstring>
#include <utility>

namespace gfpulse::checks {

void Window::load(pulse::Bytes bytes) {
  bytes_ = bytes;
  tick_count_ = waiting_ + split_power(bytes, after_power_, power_, &ticks_[waiting_]);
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
  const std::size_t still_waiting = done == 0 ? waiting_ : 0;
  std::size_t byte_index = bytes_.size();
  for (std::size_t tick = left; tick > still_waiting;) {
    --byte_index;
    waiting_offsets_[tick - 1] = first_offset_ + static_cast<std::int64_t>(byte_index);
    tick -= takes_tick(byte_index) ? 1U : 0U;
  }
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

bool Window::takes_tick(std::size_t byte_index) const {
  return (power_[byte_index / block_bytes].applied >> (byte_index % block_bytes) & 1U) == 0;
}

StreamPlace Window::place_of_byte(std::int64_t offset) const {
  std::size_t tick_index = waiting_;
  for (std::size_t byte_index = 0; std::cmp_less(byte_index, offset - first_offset_); ++byte_index) {
    tick_index += takes_tick(byte_index) ? 1U : 0U;
  }
  return place(offset, tick_index);
}

StreamPlace Window::place_of_tick(Ticks tick) const {
  const auto tick_index = static_cast<std::size_t>(tick - first_tick_);
  if (tick_index < waiting_) {
    return place(waiting_offsets_[tick_index], tick_index);
  }
  std::size_t byte_count = 0;
  for (std::size_t ticks_seen = waiting_; ticks_seen <= tick_index; ++byte_count) {
    ticks_seen += takes_tick(byte_count) ? 1U : 0U;
  }
  return place(first_offset_ + static_cast<std::int64_t>(byte_count) - 1, tick_index);
}

StreamPlace Window::place(std::int64_t offset, std::size_t tick_index) const {
  Steps moved = steps_before_;
  for (std::size_t start = 0; start < tick_index; start += block_bytes) {
    const Mask within = first_bytes(static_cast<int>(std::min<std::size_t>(tick_index - start, block_bytes)));
    for (const Axis axis : all_axes) {
      moved[axis] += blocks_[start / block_bytes].motion(axis, within);
    }
  }
  return setup_.place(offset, first_tick_ + static_cast<Ticks>(tick_index), moved);
}

}  // namespace gfpulse::checks
