#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "checks/result.hpp"
#include "checks/rule.hpp"
#include "checks/setup.hpp"
#include "checks/stream/masks.hpp"

namespace gfpulse::checks {

struct Bounds {
  Point low;
  Point high;
};

// What a job asks for, whatever the stream did.
struct JobFigures {
  std::int64_t lines = 0;
  std::optional<Bounds> burn_bounds_mm;  // Nothing if no move fires.
  double cut_length_mm = 0;
  double travel_length_mm = 0;  // Of the dark moves.
  Findings refused;             // Each names its line and says why in plain words.
};

// The two readings of "no FIRE at rest", with the step interval taken from the move in hand.
struct RestFindings {
  Findings lit_without_steps;
  Findings far_from_steps;
};

struct JobJudgement {
  std::vector<Case> cases;           // One for each of job_rules(), in that order.
  std::optional<RestFindings> rest;  // Nothing if the stream could not be followed to its end.
  bool other_microsteps = false;     // Then the stream was also read on the wrong scale of time.
  JobFigures figures;
  std::vector<Finding> warnings;
};

// Follows a stream along `setup.job`, which must be set. Memory grows with neither of them.
class JobJudge {
 public:
  explicit JobJudge(const Setup& setup);
  ~JobJudge();

  void feed(const Batch& batch);
  JobJudgement finish();  // Once, after the last byte.

  // Gives findings of the stream rules their source lines. Only those of the latest batch are still known.
  void name_lines(Findings& findings) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

// The rules that need a job.
std::vector<Rule> job_rules();

}  // namespace gfpulse::checks
