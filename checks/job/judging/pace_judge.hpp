#pragma once

#include "checks/job/following/line_findings.hpp"
#include "checks/job/following/piece.hpp"
#include "checks/job/judging/ledger.hpp"

namespace gfpulse::checks::job {

// No faster than the programmed feed, or than the axes' rates in a rapid.
class PaceJudge {
 public:
  explicit PaceJudge(const Setup& setup) : setup_(setup), too_fast_(setup) {}

  void judge(const Piece& piece);

  Findings take_too_fast() { return too_fast_.take(); }

 private:
  const Setup& setup_;
  Ledger lead_mm_;  // Over a head that holds the feed.
  LineFindings too_fast_;
};

}  // namespace gfpulse::checks::job
