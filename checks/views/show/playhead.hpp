#pragma once

#include <algorithm>
#include <functional>
#include <limits>

#include "checks/views/mark.hpp"

namespace gfpulse::views {

using NextBytes = std::function<pulse::Bytes()>;  // The next piece of a stream. Empty at the end.

// The part of a stream that lies within both ranges. Each excludes its end.
struct Window {
  Ticks from_tick = 0;
  Ticks to_tick = std::numeric_limits<Ticks>::max();
  std::int64_t from_offset = 0;
  std::int64_t to_offset = std::numeric_limits<std::int64_t>::max();

  // The fewest bytes that can lie between the mark and either edge. Not above 0 once the edge is reached.
  std::int64_t bytes_to_start(const Mark& mark) const {
    return std::max(from_tick - mark.tick, from_offset - mark.offset);
  }
  std::int64_t bytes_to_end(const Mark& mark) const {
    return std::min(to_tick - mark.tick, to_offset - mark.offset);
  }
};

// Plays a stream up to the window's end, and reads no further. Calls visit(mark, byte), with the mark before
// the byte, for the window's first byte and for every later one that can change a signal.
template <class Visit>
Mark play(const NextBytes& next, const Window& window, Visit&& visit) {
  Mark mark;
  const auto play_block = [&](const checks::Block& block, pulse::Bytes bytes) {
    const std::int64_t to_start = window.bytes_to_start(mark);
    checks::Mask stops = block.power;
    if (to_start < checks::block_bytes) {
      const bool at_edge = to_start > 0 || window.bytes_to_end(mark) <= checks::block_bytes;
      stops |= at_edge ? ~checks::Mask{0}
                       : block.any_step() | (block.power << 1) | (block.fire ^ (block.fire << 1)) | 1;
    }
    const auto size = static_cast<int>(bytes.size());
    for (int at = 0; at < size && window.bytes_to_end(mark) > 0; stops &= stops - 1) {
      const int stop = std::min(std::countr_zero(stops), size);
      mark.pass_ticks(block, at, stop);
      if (stop < size) {
        const pulse::Byte byte = bytes[static_cast<std::size_t>(stop)];
        if (window.bytes_to_start(mark) <= 0) {
          visit(mark, byte);
        }
        mark.pass(byte);
      }
      at = stop + 1;
    }
  };
  while (window.bytes_to_end(mark) > 0) {
    const pulse::Bytes bytes = next();
    if (bytes.empty()) {
      break;
    }
    for_each_block(bytes, play_block);
  }
  return mark;
}

}  // namespace gfpulse::views
