#include "checks/stream/masks.hpp"

// Highway compiles this file once for each instruction set, and picks the best when the program runs.
#define HWY_WANT_AVX3_DL  // It has instructions that count bits and pack bytes.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "checks/stream/masks.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gfpulse::checks::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using ByteTag = hn::CappedTag<pulse::Byte, block_bytes>;

template <class VectorMask>
HWY_INLINE Mask bits_of(VectorMask lanes) {
  Mask bits = 0;
  hn::StoreMaskBits(ByteTag{}, lanes, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

// The bytes of a block that have `bit` set.
HWY_INLINE Mask bytes_with(const pulse::Byte* bytes, pulse::Byte bit) {
  const ByteTag tag;
  Mask mask = 0;
  for (std::size_t at = 0; at < block_bytes; at += hn::Lanes(tag)) {
    mask |= bits_of(hn::TestBit(hn::LoadU(tag, bytes + at), hn::Set(tag, bit))) << at;
  }
  return mask;
}

HWY_INLINE Mask bytes_equal(const pulse::Byte* bytes, pulse::Byte value) {
  const ByteTag tag;
  Mask mask = 0;
  for (std::size_t at = 0; at < block_bytes; at += hn::Lanes(tag)) {
    mask |= bits_of(hn::Eq(hn::LoadU(tag, bytes + at), hn::Set(tag, value))) << at;
  }
  return mask;
}

// Returns the end of the copy.
HWY_INLINE pulse::Byte* copy_without(Mask dropped, const pulse::Byte* bytes, pulse::Byte* out) {
  const ByteTag tag;
  for (std::size_t at = 0; at < block_bytes; at += hn::Lanes(tag)) {
    const auto vector = hn::LoadU(tag, bytes + at);
    const Mask part = (dropped >> at) & first_bytes(static_cast<int>(hn::Lanes(tag)));
    if (part == 0) {
      hn::StoreU(vector, tag, out);
      out += hn::Lanes(tag);
    } else {
      const auto lanes = hn::LoadMaskBits(tag, reinterpret_cast<const std::uint8_t*>(&part));
      out += hn::CompressStore(vector, hn::Not(lanes), tag, out);
    }
  }
  return out;
}

void classify_whole(const pulse::Byte* HWY_RESTRICT bytes, std::size_t count, Block* HWY_RESTRICT blocks) {
  for (Block* block = blocks; block != blocks + count; ++block, bytes += block_bytes) {
    const Mask power = bytes_with(bytes, pulse::power_bit);
    block->power = power;
    block->fire = bytes_with(bytes, pulse::fire_bit) & ~power;
    for (const Axis axis : all_axes) {
      const Mask step = bytes_with(bytes, pulse::step_bits[axis]) & ~power;
      const Mask direction = bytes_with(bytes, pulse::direction_bits[axis]);
      block->step[axis] = step;
      block->minus[axis] = step & (pulse::direction_bit_is_plus[axis] ? ~direction : direction);
    }
  }
}

pulse::Byte* split_whole(const pulse::Byte* HWY_RESTRICT bytes, std::size_t count, bool after_power,
                         PowerBlock* HWY_RESTRICT blocks, pulse::Byte* HWY_RESTRICT ticks) {
  Mask carry = after_power ? 1 : 0;
  for (PowerBlock* block = blocks; block != blocks + count; ++block, bytes += block_bytes) {
    const Mask power = bytes_with(bytes, pulse::power_bit);
    const Mask applied = power & ~(power << 1 | carry);
    carry = power >> (block_bytes - 1);
    *block = {.applied = applied,
              .discarded = power & ~applied,
              .zero_duty = bytes_equal(bytes, pulse::power(0)) & applied,
              .fire = bytes_with(bytes, pulse::fire_bit) & ~power};
    ticks = copy_without(applied, bytes, ticks);
  }
  return ticks;
}

// A block is read as a vector of its eight masks, and each result is laid out as a block too.
void sum_masks(const Block& previous, std::span<const Block> blocks, Block& set, Block& after_set,
               Block& most_set) {
  constexpr std::size_t masks = sizeof(Block) / sizeof(Mask);
  const hn::CappedTag<Mask, masks> tag;
  for (std::size_t at = 0; at < masks; at += hn::Lanes(tag)) {
    auto before = hn::Load(tag, reinterpret_cast<const Mask*>(&previous) + at);
    auto sum = hn::Zero(tag);
    auto sum_after = hn::Zero(tag);
    auto most = hn::Zero(tag);
    for (const Block& block : blocks) {
      const auto bits = hn::Load(tag, reinterpret_cast<const Mask*>(&block) + at);
      const auto shifted = hn::Or(hn::ShiftLeft<1>(bits), hn::ShiftRight<block_bytes - 1>(before));
      const auto count = hn::PopulationCount(bits);
      sum = hn::Add(sum, count);
      most = hn::Max(most, count);
      sum_after = hn::Add(sum_after, hn::PopulationCount(hn::And(bits, shifted)));
      before = bits;
    }
    hn::Store(sum, tag, reinterpret_cast<Mask*>(&set) + at);
    hn::Store(sum_after, tag, reinterpret_cast<Mask*>(&after_set) + at);
    hn::Store(most, tag, reinterpret_cast<Mask*>(&most_set) + at);
  }
}

}  // namespace gfpulse::checks::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gfpulse::checks {
namespace {

HWY_EXPORT(classify_whole);
HWY_EXPORT(split_whole);
HWY_EXPORT(sum_masks);

std::array<pulse::Byte, block_bytes> padded(pulse::Bytes partial_block) {
  std::array<pulse::Byte, block_bytes> bytes{};
  std::ranges::copy(partial_block, bytes.begin());
  return bytes;
}

Steps as_steps(const PerAxis<Mask>& counts) { return std::bit_cast<Steps>(counts); }

}  // namespace

void classify(pulse::Bytes bytes, std::span<Block> blocks) {
  const std::size_t whole = bytes.size() / block_bytes;
  HWY_DYNAMIC_DISPATCH(classify_whole)(bytes.data(), whole, blocks.data());
  if (const pulse::Bytes rest = bytes.subspan(whole * block_bytes); !rest.empty()) {
    HWY_DYNAMIC_DISPATCH(classify_whole)(padded(rest).data(), 1, &blocks[whole]);
  }
}

BlockTotals sum_blocks(const Block& previous, std::span<const Block> blocks) {
  Block set{};
  Block after_set{};
  Block most_set{};
  HWY_DYNAMIC_DISPATCH(sum_masks)(previous, blocks, set, after_set, most_set);
  return {.fire = static_cast<std::int64_t>(set.fire),
          .steps = as_steps(set.step),
          .minus = as_steps(set.minus),
          .after_step = as_steps(after_set.step),
          .busiest = as_steps(most_set.step)};
}

std::size_t split_power(pulse::Bytes bytes, bool after_power, std::span<PowerBlock> blocks,
                        pulse::Byte* ticks) {
  const std::size_t whole = bytes.size() / block_bytes;
  pulse::Byte* end =
      HWY_DYNAMIC_DISPATCH(split_whole)(bytes.data(), whole, after_power, blocks.data(), ticks);
  if (const pulse::Bytes rest = bytes.subspan(whole * block_bytes); !rest.empty()) {
    after_power = whole > 0 ? pulse::is_power(bytes[whole * block_bytes - 1]) : after_power;
    end = HWY_DYNAMIC_DISPATCH(split_whole)(padded(rest).data(), 1, after_power, &blocks[whole], end);
    end -= block_bytes - rest.size();
  }
  return static_cast<std::size_t>(end - ticks);
}

}  // namespace gfpulse::checks
#endif
