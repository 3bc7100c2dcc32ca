#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>

#include "sink/pulse/byte.hpp"

// The stream as bit masks, 64 bytes at a time: counting and searching masks is what makes the checks quick.
namespace gfpulse::checks {

using Mask = std::uint64_t;  // Bit n speaks of byte n of a block.

inline constexpr int block_bytes = 64;

// The bytes before byte `count`, which is from 0 to 64.
constexpr Mask first_bytes(int count) { return count < block_bytes ? (Mask{1} << count) - 1 : ~Mask{0}; }

// Of an empty mask, 64 and -1.
constexpr int first_bit(Mask mask) { return std::countr_zero(mask); }
constexpr int last_bit(Mask mask) { return block_bytes - 1 - std::countl_zero(mask); }

constexpr std::size_t blocks_for(std::size_t bytes) { return (bytes + block_bytes - 1) / block_bytes; }

// A power byte is in `power` and in no other mask.
struct alignas(64) Block {
  Mask power;
  Mask fire;
  PerAxis<Mask> step;
  PerAxis<Mask> minus;  // The steps that go toward minus.

  constexpr Mask any_step() const { return step[x_axis] | step[y_axis] | step[z_axis]; }

  // The net steps of the bytes in `within`.
  constexpr int motion(Axis axis, Mask within = ~Mask{0}) const {
    return std::popcount(step[axis] & within) - 2 * std::popcount(minus[axis] & within);
  }
};

// Fills one block for each 64 bytes. A last, partial block reads as if dark, still ticks followed.
void classify(pulse::Bytes bytes, std::span<Block> blocks);

// Sums over blocks that follow `previous` in a stream.
struct BlockTotals {
  std::int64_t fire;
  Steps steps;
  Steps minus;
  Steps after_step;  // Steps on the byte after a step of the same axis.
  Steps busiest;     // The most steps in one block.
  // Known if an axis steps briskly in every block: no run of bytes without a step is longer.
  std::optional<int> longest_gap;
};

BlockTotals sum_blocks(const Block& previous, std::span<const Block> blocks);

// Fills one mask for each 64 bytes, of those whose bits in `care` equal `value`, which is not zero.
void find_bytes(pulse::Bytes bytes, pulse::Byte care, pulse::Byte value, std::span<Mask> found);

struct Squeezed {
  std::size_t ticks = 0;
  bool any_discarded = false;  // A power byte that follows another. It sets no duty, and costs a tick.
  bool any_zero_duty = false;
};

// Copies the bytes that take a tick to `ticks`, which must have room for `bytes` and a block more. Fills one
// mask for each 64 bytes with the others: the power bytes that set the duty.
Squeezed squeeze(pulse::Bytes bytes, bool after_power, std::span<Mask> applied, pulse::Byte* ticks);

// A piece of a stream with its masks. Both fit the first-level cache together.
struct Batch {
  static constexpr std::size_t most_blocks = 128;
  static constexpr std::size_t most_bytes = most_blocks * block_bytes;

  pulse::Bytes bytes;
  std::span<const Block> blocks;
};

// Calls visit(const Batch&) for each piece of `bytes` in turn. Only the last can end in a partial block.
template <class Visit>
void for_each_batch(pulse::Bytes bytes, Visit&& visit) {
  std::array<Block, Batch::most_blocks> storage;
  while (!bytes.empty()) {
    const pulse::Bytes piece = bytes.first(std::min(bytes.size(), Batch::most_bytes));
    const auto blocks = std::span(storage).first(blocks_for(piece.size()));
    classify(piece, blocks);
    visit(Batch{piece, blocks});
    bytes = bytes.subspan(piece.size());
  }
}

}  // namespace gfpulse::checks
