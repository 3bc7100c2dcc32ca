#pragma once

#include <optional>
#include <span>
#include <vector>

#include "checks/job/diagnosis.hpp"
#include "checks/job/figures.hpp"
#include "checks/job/following/follower.hpp"
#include "checks/job/following/line_log.hpp"
#include "checks/job/following/slicer.hpp"
#include "checks/job/judging/allowance.hpp"
#include "checks/job/judging/beam_judge.hpp"
#include "checks/job/judging/dose_judge.hpp"
#include "checks/job/judging/level_judge.hpp"
#include "checks/job/judging/pace_judge.hpp"
#include "checks/job/judging/rest_judge.hpp"
#include "checks/job/reading/move_reader.hpp"
#include "checks/result.hpp"
#include "checks/setup.hpp"
#include "checks/stream/masks.hpp"

namespace gfpulse::checks::job {

struct JobJudgement {
  std::vector<Case> cases;           // One for each of rules(), in that order.
  std::optional<RestFindings> rest;  // Nothing if the stream could not be followed to its end.
  bool other_microsteps = false;     // Then the stream was also read on the wrong scale of time.
  JobFigures figures;
  std::vector<Finding> warnings;
};

// Judges a stream against `setup.job`, in three stages with a folder each. Memory grows with neither.
//
//   reading/    turns the job's lines into Moves on the step grid.
//   following/  cuts the stream into Slices, pins them on moves, and gathers them into Pieces.
//   judging/    works out each piece's Allowance, and holds its speed and its light to that.
class JobJudge {
 public:
  explicit JobJudge(const Setup& setup) : setup_(setup) {}  // Which must outlive the judge.
  JobJudge(const JobJudge&) = delete;                       // Its parts refer to each other.
  JobJudge& operator=(const JobJudge&) = delete;

  void feed(const Batch& batch);
  JobJudgement finish();  // Once, after the last byte.

  // Gives findings of the stream rules their source lines. Only those of the latest batch are still known.
  void name_lines(Findings& findings) const;

 private:
  void judge(const Piece& piece);
  std::vector<Case> stream_cases();
  Findings wrong_end() const;
  std::optional<Mismatch> diagnose(std::span<Case> cases) const;
  Case setup_case(const std::optional<Mismatch>& mismatch) const;
  Case warnings_case(const std::vector<Finding>& warnings) const;

  const Setup& setup_;
  MoveReader reader_{setup_};
  Slicer slicer_;
  LineLog lines_;
  Allowances allowances_{setup_};
  PaceJudge pace_{setup_};
  RestJudge rest_{setup_};
  BeamJudge beam_{setup_};
  LevelJudge level_{setup_};
  DoseJudge dose_{setup_};
  Follower follower_{setup_, reader_, [this](const Piece& piece) { judge(piece); }};
};

}  // namespace gfpulse::checks::job
