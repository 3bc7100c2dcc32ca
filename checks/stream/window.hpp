#pragma once

#include <array>
#include <span>

#include "checks/setup.hpp"
#include "checks/stream/masks.hpp"

namespace gfpulse::checks {

// The piece of a stream that the scan is looking at, seen in two ways. The rules about power read it by
// bytes. The rules about time read it by ticks, with the power bytes squeezed out, in whole blocks of 64
// that are counted from the stream's start; the ticks left over wait for the next piece.
class Window {
 public:
  explicit Window(const Setup& setup) : setup_(setup) {}

  // Moves on to the next bytes, at most Batch::most_bytes. They must stay valid until settle().
  void load(pulse::Bytes bytes);
  // Moves on to the ticks that are left over at the stream's end, filled up with dark, still ones.
  void load_rest();
  // Lets go of what was loaded.
  void settle();

  std::int64_t first_offset() const { return first_offset_; }
  pulse::Bytes bytes() const { return bytes_; }
  const Squeezed& squeezed() const { return squeezed_; }
  std::span<const Mask> applied_power() const { return {applied_.data(), blocks_for(bytes_.size())}; }

  Ticks first_tick() const { return first_tick_; }
  Ticks end_tick() const { return first_tick_ + static_cast<Ticks>(whole_blocks_) * block_bytes; }
  std::span<const Block> tick_blocks() const { return {blocks_.data(), whole_blocks_}; }
  const Block& previous_block() const { return previous_; }
  const BlockTotals& totals() const { return totals_; }
  const Steps& steps_before() const { return steps_before_; }

  // Where the stream stands just before a byte, or a tick, of this piece. Slow: for findings only.
  StreamPlace place_of_byte(std::int64_t offset) const;
  StreamPlace place_of_tick(Ticks tick) const;

 private:
  void classify_ticks(std::size_t whole_blocks);
  void note_waiting_offsets(std::size_t first, std::size_t end);
  static Mask within(std::size_t count) {
    return first_bytes(static_cast<int>(std::min<std::size_t>(count, block_bytes)));
  }
  StreamPlace place(std::int64_t offset, std::size_t tick_index) const;

  std::array<Block, Batch::most_blocks + 1> blocks_;
  Block previous_{};
  alignas(block_bytes) std::array<pulse::Byte, Batch::most_bytes + std::size_t{2} * block_bytes> ticks_;
  std::array<Mask, Batch::most_blocks> applied_;
  std::array<std::int64_t, block_bytes> waiting_offsets_{};  // Of the ticks left over from earlier pieces.

  const Setup& setup_;
  pulse::Bytes bytes_;
  Squeezed squeezed_;
  BlockTotals totals_{};
  Steps steps_before_{};
  std::int64_t first_offset_ = 0;
  Ticks first_tick_ = 0;
  std::size_t waiting_ = 0;
  std::size_t tick_count_ = 0;  // With those that waited.
  std::size_t whole_blocks_ = 0;
  bool after_power_ = false;
};

}  // namespace gfpulse::checks
