#pragma once

#include "checks/stream/window.hpp"

namespace gfpulse::checks {

// Finds the long runs of stepless ticks of one kind, without stopping at the short ones.
class RunFinder {
 public:
  // A run that begins and ends inside one block is no longer than this.
  static constexpr Ticks longest_inner_run = block_bytes - 2;

  // Calls visit(start, end) for each run of ticks in mask_of(block) that ends in the window and is longer
  // than `ignored`. It returns the length to ignore from there on.
  template <class MaskOf, class Visit>
  void scan(const Window& window, Ticks ignored, MaskOf mask_of, Visit visit) {
    const std::span<const Block> blocks = window.tick_blocks();
    if (blocks.empty()) {
      return;
    }
    ignored = scan_blocks(blocks.first(1), window.first_tick(), ignored, mask_of, visit);
    // In a move at speed, only the run that came from the last window can be long.
    if (const auto gap = window.totals().longest_gap; gap && *gap <= ignored) {
      open_since_ = window.end_tick() - std::countl_one(mask_of(blocks.back()));
    } else {
      scan_blocks(blocks.subspan(1), window.first_tick() + block_bytes, ignored, mask_of, visit);
    }
  }

  // The start of the run that reaches the end of the last window. That run may be empty.
  Ticks open_since() const { return open_since_; }

 private:
  template <class MaskOf, class Visit>
  Ticks scan_blocks(std::span<const Block> blocks, Ticks base, Ticks ignored, MaskOf& mask_of, Visit& visit) {
    Ticks start = open_since_;
    for (const Block& block : blocks) {
      const Mask members = mask_of(block);
      if (members != ~Mask{0}) {
        if (const Ticks end = base + std::countr_one(members); end - start > ignored) {
          ignored = visit(start, end);
        }
        if (ignored < longest_inner_run && holds_run(members, static_cast<int>(ignored) + 1)) {
          ignored = visit_inner_runs(members, base, ignored, visit);
        }
        start = base + block_bytes - std::countl_one(members);
      }
      base += block_bytes;
    }
    open_since_ = start;
    return ignored;
  }

  static bool holds_run(Mask members, int length) {
    int known = 1;  // Each bit that is left starts a run of this length.
    // Shifts by constants are cheaper, and in a move at speed they leave nothing.
    if (length >= 16) {
      members &= members >> 1;
      members &= members >> 2;
      members &= members >> 4;
      members &= members >> 8;
      known = 16;
      if (members == 0) {
        return false;
      }
    }
    for (; 2 * known <= length; known *= 2) {
      members &= members >> known;
    }
    return (members & members >> (length - known)) != 0;
  }

  template <class Visit>
  static Ticks visit_inner_runs(Mask members, Ticks base, Ticks ignored, Visit& visit) {
    members &= members + 1;  // The first run has been seen.
    while (members != 0) {
      const int start = first_bit(members);
      const int end = start + std::countr_one(members >> start);
      if (end < block_bytes && end - start > ignored) {
        ignored = visit(base + start, base + end);
      }
      members &= ~first_bytes(end);
    }
    return ignored;
  }

  Ticks open_since_ = 0;
};

}  // namespace gfpulse::checks
