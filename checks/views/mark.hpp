#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "checks/stream/masks.hpp"
#include "sink/pulse/time.hpp"

namespace gfpulse::views {

// The head counts as standing once it has made no step for this long.
inline constexpr Duration shortest_stand = std::chrono::milliseconds(100);

// A place between two bytes of a stream, and what the bytes before it add up to.
struct Mark {
  std::int64_t offset = 0;
  Ticks tick = 0;
  Ticks fire_ticks = 0;
  Steps moved{};
  int duty = pulse::full_duty;  // As the device starts a run.
  bool after_power = false;

  // Of several power bytes in a row, the device applies the first and spends a tick on each of the others.
  void pass(pulse::Byte byte) {
    const bool power = pulse::is_power(byte);
    if (power && !after_power) {
      duty = pulse::duty_of(byte);
    } else {
      ++tick;
    }
    ++offset;
    after_power = power;
    fire_ticks += pulse::fires(byte) ? 1 : 0;
    for (const Axis axis : all_axes) {
      moved[axis] += pulse::motion_of(byte, axis);
    }
  }

  // The same for the bytes of a block from `begin` up to `end`, among which is no power byte.
  void pass_ticks(const checks::Block& block, int begin, int end) {
    const checks::Mask within = checks::first_bytes(end) & ~checks::first_bytes(begin);
    offset += end - begin;
    tick += end - begin;
    after_power = after_power && begin == end;
    fire_ticks += std::popcount(block.fire & within);
    for (const Axis axis : all_axes) {
      moved[axis] += block.motion(axis, within);
    }
  }
};

// Calls visit(block, its bytes) for each block in turn.
template <class Visit>
void for_each_block(pulse::Bytes bytes, Visit&& visit) {
  checks::for_each_batch(bytes, [&](const checks::Batch& batch) {
    pulse::Bytes rest = batch.bytes;
    for (const checks::Block& block : batch.blocks) {
      const pulse::Bytes own = rest.first(std::min<std::size_t>(rest.size(), checks::block_bytes));
      visit(block, own);
      rest = rest.subspan(own.size());
    }
  });
}

}  // namespace gfpulse::views
