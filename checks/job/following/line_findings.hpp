#pragma once

#include <cstdint>
#include <utility>

#include "checks/job/following/piece.hpp"
#include "checks/result.hpp"
#include "checks/setup.hpp"

namespace gfpulse::checks::job {

// The findings of one rule. A fault that lasts along a line of the job counts once.
class LineFindings {
 public:
  explicit LineFindings(const Setup& setup) : setup_(setup) {}

  // A fault at tick `index` of `slice`. `describe` gives the message, and runs only if it is kept.
  template <class Describe>
  void add(const Slice& slice, int index, const text::Line& line, Describe&& describe) {
    if (std::exchange(last_line_, line.number) == line.number) {
      return;
    }
    findings_.add([&] {
      return Finding{
          describe(),
          setup_.place(slice.offset + index, slice.tick + index, slice.first(index + 1).head_after()),
          source_of(line)};
    });
  }

  template <class Describe>
  void add(const Slice& slice, int index, Describe&& describe) {
    add(slice, index, slice.move->line, describe);
  }

  template <class Describe>
  void add_at_end(const Piece& piece, Describe&& describe) {
    add(piece.slices.back(), piece.slices.back().length - 1, describe);
  }

  Findings take() { return std::move(findings_); }

 private:
  const Setup& setup_;
  std::int64_t last_line_ = -1;
  Findings findings_;
};

}  // namespace gfpulse::checks::job
