#include "checks/stream/masks.hpp"

#include <cstring>

// Highway compiles this file once for each instruction set, and picks the best when the program runs.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "checks/stream/masks.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gfpulse::checks::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// The bytes of a block that have `bit` set.
HWY_INLINE Mask bytes_with(const pulse::Byte* bytes, pulse::Byte bit) {
  const hn::CappedTag<pulse::Byte, block_bytes> tag;
  Mask mask = 0;
  for (std::size_t at = 0; at < block_bytes; at += hn::Lanes(tag)) {
    Mask part = 0;
    hn::StoreMaskBits(tag, hn::TestBit(hn::LoadU(tag, bytes + at), hn::Set(tag, bit)),
                      reinterpret_cast<std::uint8_t*>(&part));
    mask |= part << at;
  }
  return mask;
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

}  // namespace gfpulse::checks::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gfpulse::checks {

HWY_EXPORT(classify_whole);

void classify(pulse::Bytes bytes, std::span<Block> blocks) {
  const std::size_t whole = bytes.size() / block_bytes;
  HWY_DYNAMIC_DISPATCH(classify_whole)(bytes.data(), whole, blocks.data());
  if (const pulse::Bytes rest = bytes.subspan(whole * block_bytes); !rest.empty()) {
    std::array<pulse::Byte, block_bytes> padded{};
    std::ranges::copy(rest, padded.begin());
    HWY_DYNAMIC_DISPATCH(classify_whole)(padded.data(), 1, &blocks[whole]);
  }
}

}  // namespace gfpulse::checks
#endif
