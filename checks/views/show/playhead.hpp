#pragma once

#include <algorithm>
#include <optional>

#include "checks/views/mark.hpp"
#include "checks/views/show/show.hpp"

namespace gfpulse::views {

// The fewest bytes that can lie between the mark and either edge. Not above 0 once the edge is reached.
inline std::int64_t bytes_to_start(const Window& window, const Mark& mark) {
  return std::max(window.from_tick - mark.tick, window.from_offset - mark.offset);
}
inline std::int64_t bytes_to_end(const Window& window, const Mark& mark) {
  return std::min(window.to_tick - mark.tick, window.to_offset - mark.offset);
}

// Plays a stream up to the window's end, and reads no further. Calls visit(mark, byte), with the mark before
// the byte, for the window's first byte and for every later one that can change a signal.
// It is flattened so that the mark can stay in registers.
template <class Visit>
[[gnu::flatten]] Mark play(const NextBytes& next, const Window& window, Visit&& visit) {
  Mark mark;
  const auto play_block = [&](const checks::Block& block, pulse::Bytes bytes) {
    const std::int64_t to_start = bytes_to_start(window, mark);
    checks::Mask stops = block.power;
    if (to_start < checks::block_bytes) {
      const bool at_edge = to_start > 0 || bytes_to_end(window, mark) <= checks::block_bytes;
      stops |= at_edge ? ~checks::Mask{0}
                       : block.any_step() | (block.power << 1) | (block.fire ^ (block.fire << 1)) | 1;
    }
    const auto size = static_cast<int>(bytes.size());
    for (int at = 0; at < size && bytes_to_end(window, mark) > 0; stops &= stops - 1) {
      const int stop = std::min(std::countr_zero(stops), size);
      mark.pass_ticks(block, at, stop);
      if (stop < size) {
        const pulse::Byte byte = bytes[static_cast<std::size_t>(stop)];
        if (bytes_to_start(window, mark) <= 0) {
          visit(mark, byte);
        }
        mark.pass(byte);
      }
      at = stop + 1;
    }
  };
  while (bytes_to_end(window, mark) > 0) {
    const pulse::Bytes bytes = next();
    if (bytes.empty()) {
      break;
    }
    for_each_block(bytes, play_block);
  }
  return mark;
}

// Plays the window to a Writer, which is made at its first byte. Returns the number of bytes in the window.
template <class Writer>
std::int64_t play_to(const NextBytes& next, const checks::Setup& setup, const Window& window,
                     const Write& write) {
  std::optional<Writer> writer;
  std::int64_t first_offset = 0;
  const Mark end = play(next, window, [&](const Mark& mark, pulse::Byte byte) {
    if (!writer) {
      writer.emplace(setup, mark, write);
      first_offset = mark.offset;
    }
    writer->take(mark, byte);
  });
  if (!writer) {
    return 0;
  }
  writer->finish(end);
  return end.offset - first_offset;
}

}  // namespace gfpulse::views
