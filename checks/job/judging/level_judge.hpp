#pragma once

#include <cstdint>

#include "checks/job/following/line_findings.hpp"
#include "checks/job/following/piece.hpp"
#include "checks/job/judging/allowance.hpp"

namespace gfpulse::checks::job {

// The marks by which the two power models are told apart.
struct PowerTraits {
  std::int64_t pulses = 0;
  std::int64_t pulses_on_beat = 0;  // They begin one or two periods after the one before.
  bool partial_duty = false;        // FIRE was seen at a duty between 0 and 127.
};

// Each duty, and under the density model each pulse, shows the level of the move that it lies in.
class LevelJudge {
 public:
  explicit LevelJudge(const Setup& setup);

  void judge(const Piece& piece, const Allowance& allowance);

  const PowerTraits& traits() const { return traits_; }
  Findings take_wrong_levels() { return wrong_levels_.take(); }
  Findings take_runts() { return runts_.take(); }

 private:
  struct Pulse {
    Ticks start = -1;
    Ticks narrowest = 0;
    Ticks widest = 0;
    text::Line line{};
    bool on = false;
  };

  void judge_duty(const Slice& slice, const Piece& piece, const Allowance& allowance);
  void begin_pulse(const Slice& slice, int index, const Piece& piece, const Allowance& allowance);
  bool spend_hold(const Allowance& allowance);
  void judge_overrun(const Slice& slice, int end, const Allowance& allowance);
  void end_pulse(const Slice& slice, int index, const Piece& piece, const Allowance& allowance);

  Dither dither_;
  int holds_left_;
  Pulse pulse_;
  bool last_was_cut_off_ = false;
  PowerTraits traits_;
  LineFindings wrong_levels_;
  LineFindings runts_;
};

}  // namespace gfpulse::checks::job
