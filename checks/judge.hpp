#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "checks/job/figures.hpp"
#include "checks/result.hpp"
#include "checks/setup.hpp"
#include "checks/stream/figures.hpp"
#include "sink/pulse/byte.hpp"

namespace gfpulse::checks {

struct Judgement {
  std::vector<Case> cases;  // One for each rule, in the catalogue's order.
  StreamFigures figures;
  std::optional<JobFigures> job;
  std::vector<Finding> warnings;  // About the job itself.

  // No rule failed or could not be evaluated, and at least one held.
  bool passed() const;

  // The case of the rule with this id. Throws std::out_of_range if the rule was not judged.
  const Case& operator[](std::string_view rule_id) const;
};

// Judges a stream as it arrives, in pieces of any size and in constant memory:
//
//   Judge judge({.job = gcode});
//   judge.feed(bytes);
//   assert(judge.finish().passed());
class Judge {
 public:
  explicit Judge(const Setup& setup);
  Judge(Judge&& other) noexcept;
  Judge& operator=(Judge&& other) noexcept;
  ~Judge();

  void feed(pulse::Bytes bytes);
  Judgement finish();  // Once, after the last byte.

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

// The same for a stream that is all in memory.
Judgement judge_stream(const Setup& setup, pulse::Bytes stream);

}  // namespace gfpulse::checks
