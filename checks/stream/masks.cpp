#include "checks/stream/masks.hpp"

#ifndef GFPULSE_MASK_SUMS  // Highway includes this file again.
#define GFPULSE_MASK_SUMS
namespace gfpulse::checks {

// For each of a block's masks, over many blocks.
struct MaskSums {
  Block set;        // How many bits are set,
  Block after_set;  // how many of those follow another,
  Block most_set;   // and the most in one block.
  Block least_8;    // The least value of each of its parts of 8 bits,
  Block least_32;   // and of 32.
};

}  // namespace gfpulse::checks
#endif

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

// The bytes of a block for which test(vector) holds.
template <class Test>
HWY_INLINE Mask bytes_where(const pulse::Byte* bytes, Test test) {
  const ByteTag tag;
  Mask mask = 0;
  for (std::size_t at = 0; at < block_bytes; at += hn::Lanes(tag)) {
    mask |= bits_of(test(hn::LoadU(tag, bytes + at))) << at;
  }
  return mask;
}

HWY_INLINE Mask bytes_with(const pulse::Byte* bytes, pulse::Byte bit) {
  return bytes_where(bytes,
                     [bit](auto vector) HWY_ATTR { return hn::TestBit(vector, hn::Set(ByteTag{}, bit)); });
}

HWY_INLINE bool any_byte_has(const pulse::Byte* bytes, std::size_t count, pulse::Byte bits) {
  const ByteTag tag;
  // The halves are read side by side, because one chain of ORs is slower than the loads that feed it.
  const pulse::Byte* const second_half = bytes + count / 2 * block_bytes;
  auto first = hn::Zero(tag);
  auto second = hn::Zero(tag);
  for (std::size_t at = 0; at < (count + 1) / 2 * block_bytes; at += hn::Lanes(tag)) {
    first = hn::Or(first, hn::LoadU(tag, bytes + at));
    second = hn::Or(second, hn::LoadU(tag, second_half + at));
  }
  return !hn::AllTrue(tag, hn::Eq(hn::And(hn::Or(first, second), hn::Set(tag, bits)), hn::Zero(tag)));
}

constexpr bool packs_natively = HWY_TARGET == HWY_AVX3_DL;

// Returns the end of the copy.
HWY_INLINE pulse::Byte* copy_without(Mask dropped, const pulse::Byte* bytes, pulse::Byte* out) {
  const ByteTag tag;
  for (std::size_t at = 0; at < block_bytes; at += hn::Lanes(tag)) {
    auto vector = hn::LoadU(tag, bytes + at);
    const Mask part = (dropped >> at) & first_bytes(static_cast<int>(hn::Lanes(tag)));
    // Where packing is one instruction, it costs less than a branch that cannot be foreseen.
    if (packs_natively || part != 0) {
      const auto lanes = hn::LoadMaskBits(tag, reinterpret_cast<const std::uint8_t*>(&part));
      vector = hn::Compress(vector, hn::Not(lanes));
    }
    hn::StoreU(vector, tag, out);
    out += hn::Lanes(tag) - static_cast<std::size_t>(std::popcount(part));
  }
  return out;
}

template <Axis Which>
HWY_INLINE void classify_axis(const pulse::Byte* bytes, Block& block) {
  const Mask direction = bytes_with(bytes, pulse::direction_bits[Which]);
  block.step[Which] = bytes_with(bytes, pulse::step_bits[Which]) & ~block.power;
  block.minus[Which] = block.step[Which] & (pulse::direction_bit_is_plus[Which] ? ~direction : direction);
}

template <bool WithPowerAndLens>
HWY_INLINE void classify_blocks(const pulse::Byte* HWY_RESTRICT bytes, std::size_t count,
                                Block* HWY_RESTRICT blocks) {
  for (Block* block = blocks; block != blocks + count; ++block, bytes += block_bytes) {
    block->power = WithPowerAndLens ? bytes_with(bytes, pulse::power_bit) : 0;
    block->fire = bytes_with(bytes, pulse::fire_bit) & ~block->power;
    classify_axis<x_axis>(bytes, *block);
    classify_axis<y_axis>(bytes, *block);
    if constexpr (WithPowerAndLens) {
      classify_axis<z_axis>(bytes, *block);
    } else {
      block->step[z_axis] = block->minus[z_axis] = 0;
    }
  }
}

// Making a mask is what costs, and most of a stream has no use for three of them.
void classify_whole(const pulse::Byte* bytes, std::size_t count, Block* blocks) {
  if (any_byte_has(bytes, count, pulse::power_bit | pulse::step_bits[z_axis])) {
    classify_blocks<true>(bytes, count, blocks);
  } else {
    classify_blocks<false>(bytes, count, blocks);
  }
}

void find_whole(const pulse::Byte* bytes, std::size_t count, pulse::Byte care, pulse::Byte value,
                Mask* found) {
  for (Mask* mask = found; mask != found + count; ++mask, bytes += block_bytes) {
    *mask = bytes_where(bytes, [=](auto vector) HWY_ATTR {
      return hn::Eq(hn::And(vector, hn::Set(ByteTag{}, care)), hn::Set(ByteTag{}, value));
    });
  }
}

// Adds to `result`.
void squeeze_whole(const pulse::Byte* HWY_RESTRICT bytes, std::size_t count, bool after_power,
                   Mask* HWY_RESTRICT applied, pulse::Byte* HWY_RESTRICT ticks, Squeezed& result) {
  if (!any_byte_has(bytes, count, pulse::power_bit)) {
    std::fill_n(applied, count, 0);
    std::copy_n(bytes, count * block_bytes, ticks + result.ticks);
    result.ticks += count * block_bytes;
    return;
  }
  const hn::RebindToSigned<ByteTag> signed_tag;  // As a signed number, a duty of zero is the least byte.
  auto least = hn::Zero(signed_tag);
  Mask carry = after_power ? 1 : 0;
  Mask discarded = 0;
  pulse::Byte* out = ticks + result.ticks;
  for (Mask* mask = applied; mask != applied + count; ++mask, bytes += block_bytes) {
    const Mask power = bytes_where(bytes, [&](auto vector) HWY_ATTR {
      least = hn::Min(least, hn::BitCast(signed_tag, vector));
      return hn::TestBit(vector, hn::Set(ByteTag{}, pulse::power_bit));
    });
    const Mask follows_power = power << 1 | carry;
    carry = power >> (block_bytes - 1);
    discarded |= power & follows_power;
    *mask = power & ~follows_power;
    out = copy_without(*mask, bytes, out);
  }
  const auto zero_duty = hn::Eq(hn::BitCast(ByteTag{}, least), hn::Set(ByteTag{}, pulse::power(0)));
  result.ticks = static_cast<std::size_t>(out - ticks);
  result.any_discarded |= discarded != 0;
  result.any_zero_duty |= !hn::AllFalse(ByteTag{}, zero_duty);
}

// The lesser of each pair of parts, of a type narrower than a mask.
template <class Part, class Masks>
HWY_INLINE Masks least_parts(Masks one, Masks other) {
#if HWY_TARGET == HWY_SCALAR
  return hn::And(one, other);  // One lane has no parts. This is never more than the lesser.
#else
  const hn::DFromV<Masks> tag;
  const hn::Repartition<Part, decltype(tag)> parts;
  return hn::BitCast(tag, hn::Min(hn::BitCast(parts, one), hn::BitCast(parts, other)));
#endif
}

// A block is read as a vector of its eight masks, and each result is laid out as a block too.
void sum_masks(const Block& previous, std::span<const Block> blocks, MaskSums& sums) {
  constexpr std::size_t masks = sizeof(Block) / sizeof(Mask);
  const hn::CappedTag<Mask, masks> tag;
  for (std::size_t at = 0; at < masks; at += hn::Lanes(tag)) {
    auto before = hn::Load(tag, reinterpret_cast<const Mask*>(&previous) + at);
    auto sum = hn::Zero(tag);
    auto sum_after = hn::Zero(tag);
    auto most = hn::Zero(tag);
    auto least_8 = hn::Set(tag, ~Mask{0});
    auto least_32 = least_8;
    for (const Block& block : blocks) {
      const auto bits = hn::Load(tag, reinterpret_cast<const Mask*>(&block) + at);
      const auto shifted = hn::Or(hn::ShiftLeft<1>(bits), hn::ShiftRight<block_bytes - 1>(before));
      const auto count = hn::PopulationCount(bits);
      sum = hn::Add(sum, count);
      most = hn::Max(most, count);
      sum_after = hn::Add(sum_after, hn::PopulationCount(hn::And(bits, shifted)));
      least_8 = least_parts<std::uint8_t>(least_8, bits);
      least_32 = least_parts<std::uint32_t>(least_32, bits);
      before = bits;
    }
    hn::Store(sum, tag, reinterpret_cast<Mask*>(&sums.set) + at);
    hn::Store(sum_after, tag, reinterpret_cast<Mask*>(&sums.after_set) + at);
    hn::Store(most, tag, reinterpret_cast<Mask*>(&sums.most_set) + at);
    hn::Store(least_8, tag, reinterpret_cast<Mask*>(&sums.least_8) + at);
    hn::Store(least_32, tag, reinterpret_cast<Mask*>(&sums.least_32) + at);
  }
}

}  // namespace gfpulse::checks::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gfpulse::checks {
namespace {

HWY_EXPORT(classify_whole);
HWY_EXPORT(find_whole);
HWY_EXPORT(squeeze_whole);
HWY_EXPORT(sum_masks);

// Calls work(bytes, first_block, block_count) for the whole blocks, and again for a last, partial one, which
// is filled up with dark, still ticks.
template <class Work>
void in_whole_blocks(pulse::Bytes bytes, Work work) {
  const std::size_t whole = bytes.size() / block_bytes;
  work(bytes.data(), std::size_t{0}, whole);
  if (const pulse::Bytes rest = bytes.subspan(whole * block_bytes); !rest.empty()) {
    std::array<pulse::Byte, block_bytes> padded{};
    std::ranges::copy(rest, padded.begin());
    work(padded.data(), whole, std::size_t{1});
  }
}

Steps as_steps(const PerAxis<Mask>& counts) { return std::bit_cast<Steps>(counts); }

template <class Part>
bool has_no_empty_part(Mask mask) {
  return std::ranges::count(std::bit_cast<std::array<Part, sizeof(Mask) / sizeof(Part)>>(mask), 0) == 0;
}

// If each aligned part of n bytes holds a step, at most 2n - 2 bytes lie between two.
std::optional<int> longest_gap(const MaskSums& sums) {
  if (std::ranges::any_of(sums.least_8.step, has_no_empty_part<std::uint8_t>)) {
    return 2 * 8 - 2;
  }
  if (std::ranges::any_of(sums.least_32.step, has_no_empty_part<std::uint32_t>)) {
    return 2 * 32 - 2;
  }
  return std::nullopt;
}

}  // namespace

void classify(pulse::Bytes bytes, std::span<Block> blocks) {
  in_whole_blocks(bytes, [&](const pulse::Byte* start, std::size_t first, std::size_t count) {
    HWY_DYNAMIC_DISPATCH(classify_whole)(start, count, blocks.data() + first);
  });
}

BlockTotals sum_blocks(const Block& previous, std::span<const Block> blocks) {
  MaskSums sums{};
  HWY_DYNAMIC_DISPATCH(sum_masks)(previous, blocks, sums);
  return {.fire = static_cast<std::int64_t>(sums.set.fire),
          .steps = as_steps(sums.set.step),
          .minus = as_steps(sums.set.minus),
          .after_step = as_steps(sums.after_set.step),
          .busiest = as_steps(sums.most_set.step),
          .longest_gap = longest_gap(sums)};
}

void find_bytes(pulse::Bytes bytes, pulse::Byte care, pulse::Byte value, std::span<Mask> found) {
  in_whole_blocks(bytes, [&](const pulse::Byte* start, std::size_t first, std::size_t count) {
    HWY_DYNAMIC_DISPATCH(find_whole)(start, count, care, value, found.data() + first);
  });
}

Squeezed squeeze(pulse::Bytes bytes, bool after_power, std::span<Mask> applied, pulse::Byte* ticks) {
  Squeezed result;
  in_whole_blocks(bytes, [&](const pulse::Byte* start, std::size_t first, std::size_t count) {
    const bool follows_power = first > 0 ? pulse::is_power(bytes[first * block_bytes - 1]) : after_power;
    HWY_DYNAMIC_DISPATCH(squeeze_whole)(start, count, follows_power, applied.data() + first, ticks, result);
  });
  result.ticks -= blocks_for(bytes.size()) * block_bytes - bytes.size();
  return result;
}

}  // namespace gfpulse::checks
#endif
