#pragma once

#include <algorithm>
#include <cstdint>

#include "checks/job/following/slice.hpp"

namespace gfpulse::checks::job {

// Cuts blocks into slices at their power bytes.
class Slicer {
 public:
  // Calls take(Slice&) for each slice in turn.
  template <class Take>
  void cut(const Batch& batch, Take&& take) {
    auto left = static_cast<int>(batch.bytes.size());
    const pulse::Byte* bytes = batch.bytes.data();
    for (const Block& block : batch.blocks) {
      const int length = std::min(left, block_bytes);
      for (int at = 0; at < length;) {
        const int ticks = std::min(first_bit(block.power >> at), length - at);
        if (ticks == 0 && !after_power_) {
          duty_ = pulse::duty_of(bytes[at++]);
          ++offset_;
          after_power_ = true;
          continue;
        }
        // The device discards a second power byte, and that takes a tick.
        after_power_ = ticks == 0;
        Slice slice = slice_of(block, at, std::max(ticks, 1));
        at += slice.length;
        offset_ += slice.length;
        tick_ += slice.length;
        take(slice);
      }
      left -= length;
      bytes += length;
    }
  }

  std::int64_t offset() const { return offset_; }
  Ticks tick() const { return tick_; }

 private:
  Slice slice_of(const Block& block, int at, int length) const {
    Slice slice{block.fire, block.step, block.minus, offset_ - at, tick_ - at, block_bytes, duty_};
    if (length < block_bytes) {
      slice.drop_first(at);
      slice.keep_first(length);
    }
    return slice;
  }

  std::int64_t offset_ = 0;
  Ticks tick_ = 0;
  int duty_ = pulse::full_duty;  // As the device starts a run.
  bool after_power_ = false;
};

}  // namespace gfpulse::checks::job
