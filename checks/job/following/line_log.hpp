#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "checks/job/following/piece.hpp"

namespace gfpulse::checks::job {

// Which line of the job was in force in the latest part of the stream.
class LineLog {
 public:
  void note(const Piece& piece) {
    for (const Slice& slice : piece.slices) {
      if (entries_.empty() || entries_.back().line.number != slice.move->line.number) {
        entries_.push_back({slice.offset, slice.move->line});
      }
    }
    end_offset_ = piece.end_offset();
  }

  // The stream rules are behind by less than a block of ticks, and a line takes at least a tick.
  void forget_old_lines() {
    constexpr std::ptrdiff_t needed = std::ptrdiff_t{2} * block_bytes;
    if (std::ssize(entries_) > 8 * needed) {
      entries_.erase(entries_.begin(), entries_.end() - needed);
    }
  }

  // Nothing for a byte that has not been followed yet.
  std::optional<SourceLine> line_at(std::int64_t offset) const {
    const auto later = std::ranges::upper_bound(entries_, offset, {}, &Entry::offset);
    if (offset >= end_offset_ || later == entries_.begin()) {
      return std::nullopt;
    }
    return source_of(later[-1].line);
  }

 private:
  struct Entry {
    std::int64_t offset;
    text::Line line;
  };

  std::vector<Entry> entries_;
  std::int64_t end_offset_ = 0;
};

}  // namespace gfpulse::checks::job
