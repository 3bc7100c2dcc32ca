#pragma once

#include "checks/job/following/line_findings.hpp"
#include "checks/job/following/piece.hpp"
#include "checks/job/judging/allowance.hpp"

namespace gfpulse::checks::job {

// Where the beam is: on in cutting moves, and off in all others.
class BeamJudge {
 public:
  explicit BeamJudge(const Setup& setup) : dither_(setup), stray_fire_(setup), dark_cuts_(setup) {}

  void judge(const Piece& piece, const Allowance& allowance);

  bool saw_a_cut() const { return saw_a_cut_; }
  Findings take_stray_fire() { return stray_fire_.take(); }
  Findings take_dark_cuts() { return dark_cuts_.take(); }

 private:
  void require_dark(const Piece& piece);
  void require_lit(const Slice& slice, double darkness_per_step, Ticks dark_ticks);
  void find_dark_cut(const Slice& slice, double darkness_per_step, Ticks dark_ticks);
  Ticks periods_to_strike(int level) const;

  Dither dither_;
  double darkness_ = 0;  // Ground cut since the last lit tick, as a share of what may be dark.
  Ticks lit_until_ = 0;
  bool saw_a_cut_ = false;
  LineFindings stray_fire_;
  LineFindings dark_cuts_;
};

}  // namespace gfpulse::checks::job
