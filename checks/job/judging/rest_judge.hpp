#pragma once

#include <optional>

#include "checks/job/following/line_findings.hpp"
#include "checks/job/following/piece.hpp"

namespace gfpulse::checks::job {

// With a job, these stand in for the findings of stream.no-lit-rest and stream.fire-near-step.
struct RestFindings {
  Findings lit_without_steps;
  Findings far_from_steps;
};

// No FIRE at rest, in both readings. The step interval comes from the moves in force.
class RestJudge {
 public:
  explicit RestJudge(const Setup& setup);

  void judge(const Piece& piece);
  RestFindings finish();

 private:
  // One lit tick. The slice's move may be gone by the time that it is reported.
  struct Speck {
    Slice slice;
    int index;
    text::Line line;
  };

  void begin_gap(Ticks step_tick);
  void judge_stepless(const Slice& slice, int count);
  void judge_lit_run(const Slice& slice, int count);
  void judge_distance(const Slice& slice, Mask fire, int count);
  void judge_time_alight(const Slice& slice, Mask fire);
  void report_far(const Speck& speck);

  Ticks quickest_limit_;
  Ticks longest_dither_gap_;
  int stops_;  // Declared ones, as far as they can fall between two steps.

  Ticks limit_ = 0;  // The step interval of the piece at hand.
  std::optional<Ticks> last_step_;
  Ticks lit_run_ = 0;         // The lit, stepless ticks in a row that end the last slice.
  std::optional<Speck> far_;  // The first FIRE out of the last step's reach.
  Ticks last_fire_ = 0;
  Ticks time_alight_ = 0;  // Since the last step.

  LineFindings lit_without_steps_;
  LineFindings far_from_steps_;
};

}  // namespace gfpulse::checks::job
