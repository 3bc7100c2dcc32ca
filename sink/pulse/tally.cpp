#include "sink/pulse/tally.hpp"

#include <algorithm>
#include <array>

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sink/pulse/tally.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gfpulse::pulse::HWY_NAMESPACE {
#if HWY_TARGET == HWY_SCALAR

// One lane cannot hold a table.
Tally tally_vectors(Bytes bytes) {
  Tally sum;
  for (const Byte byte : bytes) {
    ++(is_power(byte) ? sum.power_bytes : sum.ticks);
    sum.fire_ticks += fires(byte) ? 1 : 0;
    for (const Axis axis : all_axes) {
      sum.net_steps[axis] += motion_of(byte, axis);
      sum.total_steps[axis] += motion_of(byte, axis) != 0 ? 1 : 0;
    }
  }
  return sum;
}

#else

namespace hn = hwy::HWY_NAMESPACE;
using ByteLanes = hn::ScalableTag<Byte>;
using WideLanes = hn::Repartition<std::uint64_t, ByteLanes>;
using ByteVector = hn::Vec<ByteLanes>;

// Counts two kinds of byte at once. A table turns half of each byte into 0x01 for the first kind or 0x10 for
// the second, so a lane can add up fifteen bytes before either count overflows.
class PairCounter {
 public:
  static constexpr std::size_t vectors_per_flush = 15;

  template <class First, class Second>
  HWY_INLINE PairCounter(int shift, First first, Second second) {
    alignas(16) std::array<Byte, 16> table{};
    for (std::size_t nibble = 0; nibble < table.size(); ++nibble) {
      const auto byte = static_cast<Byte>(nibble << shift);
      table[nibble] = static_cast<Byte>((first(byte) ? 0x01 : 0) | (second(byte) ? 0x10 : 0));
    }
    table_ = hn::LoadDup128(ByteLanes(), table.data());
  }

  // A lane with its top bit set counts as neither.
  HWY_INLINE void add(ByteVector nibbles) { packed_ += hn::TableLookupBytesOr0(table_, nibbles); }

  HWY_INLINE void flush() {
    firsts_ += hn::SumsOf8(packed_ & hn::Set(ByteLanes(), 0x0f));
    seconds_ += hn::SumsOf8(hn::ShiftRight<4>(packed_));
    packed_ = hn::Zero(ByteLanes());
  }

  HWY_INLINE std::int64_t firsts() const { return total(firsts_); }
  HWY_INLINE std::int64_t seconds() const { return total(seconds_); }

 private:
  static HWY_INLINE std::int64_t total(hn::Vec<WideLanes> sums) {
    return static_cast<std::int64_t>(hn::GetLane(hn::SumOfLanes(WideLanes(), sums)));
  }

  ByteVector table_;
  ByteVector packed_ = hn::Zero(ByteLanes());
  hn::Vec<WideLanes> firsts_ = hn::Zero(WideLanes());
  hn::Vec<WideLanes> seconds_ = hn::Zero(WideLanes());
};

HWY_INLINE PairCounter step_counter(Axis axis, int shift) {
  return {shift, [axis](Byte byte) { return motion_of(byte, axis) > 0; },
          [axis](Byte byte) { return motion_of(byte, axis) < 0; }};
}

Tally tally_vectors(Bytes bytes) {
  const ByteLanes lanes;
  const std::size_t width = hn::Lanes(lanes);
  PerAxis<PairCounter> axes{step_counter(x_axis, 0), step_counter(y_axis, 0), step_counter(z_axis, 4)};
  PairCounter light(4, fires, is_power);

  const auto add = [&](const Byte* from) HWY_ATTR {
    const ByteVector block = hn::LoadU(lanes, from);
    const ByteVector low = block & hn::Set(lanes, power_bit | 0x0f);
    const ByteVector high = hn::ShiftRight<4>(block);
    axes[x_axis].add(low);
    axes[y_axis].add(low);
    axes[z_axis].add(high);
    light.add(high);
  };
  const auto flush = [&]() HWY_ATTR {
    axes[x_axis].flush();
    axes[y_axis].flush();
    axes[z_axis].flush();
    light.flush();
  };

  std::size_t done = 0;
  while (bytes.size() - done >= width) {
    const std::size_t vectors = std::min((bytes.size() - done) / width, PairCounter::vectors_per_flush);
    for (const std::size_t end = done + vectors * width; done < end; done += width) {
      add(&bytes[done]);
    }
    flush();
  }
  std::array<Byte, HWY_MAX_BYTES> tail{};  // Dark ticks count as nothing.
  std::ranges::copy(bytes.subspan(done), tail.begin());
  add(tail.data());
  flush();

  Tally sum{.power_bytes = light.seconds(), .fire_ticks = light.firsts()};
  sum.ticks = std::ssize(bytes) - sum.power_bytes;
  for (const Axis axis : all_axes) {
    sum.net_steps[axis] = axes[axis].firsts() - axes[axis].seconds();
    sum.total_steps[axis] = axes[axis].firsts() + axes[axis].seconds();
  }
  return sum;
}

#endif
}  // namespace gfpulse::pulse::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gfpulse::pulse {

HWY_EXPORT(tally_vectors);

Tally tally(Bytes bytes) { return HWY_DYNAMIC_DISPATCH(tally_vectors)(bytes); }

Tally& Tally::operator+=(const Tally& other) {
  ticks += other.ticks;
  power_bytes += other.power_bytes;
  fire_ticks += other.fire_ticks;
  for (const Axis axis : all_axes) {
    net_steps[axis] += other.net_steps[axis];
    total_steps[axis] += other.total_steps[axis];
  }
  return *this;
}

void strip_fire(std::span<Byte> bytes) {
  for (Byte& byte : bytes) {
    byte = is_power(byte) ? byte : static_cast<Byte>(byte & ~fire_bit);
  }
}

}  // namespace gfpulse::pulse
#endif
