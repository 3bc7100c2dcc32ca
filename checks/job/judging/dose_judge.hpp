#pragma once

#include <cstdint>

#include "checks/job/following/line_findings.hpp"
#include "checks/job/following/piece.hpp"
#include "checks/job/judging/allowance.hpp"
#include "checks/job/judging/ledger.hpp"

namespace gfpulse::checks::job {

// The energy along any stretch of the cuts lies between the least and the most that is commanded.
class DoseJudge {
 public:
  explicit DoseJudge(const Setup& setup);

  void judge(const Piece& piece, const Allowance& allowance);

  Findings take_overdoses() { return overdoses_.take(); }
  Findings take_underdoses() { return underdoses_.take(); }

 private:
  void judge_excess(const Piece& piece, const Allowance& allowance, double energy);
  void judge_shortfall(const Piece& piece, const Allowance& allowance, double energy);
  double dither_credit(const Allowance& allowance) const;
  double lead_credit(const Allowance& allowance);

  Dither dither_;
  double ticks_per_ms_;
  Ledger excess_;
  Ledger shortfall_;
  double braking_cost_ = 0;
  std::int64_t last_corner_ = -1;  // By the odometer.
  LineFindings overdoses_;
  LineFindings underdoses_;
};

}  // namespace gfpulse::checks::job
