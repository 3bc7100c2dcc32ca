#pragma once

#include <vector>

#include "checks/rule.hpp"
#include "checks/timeline/timeline.hpp"

namespace gfpulse::checks {

// Two small timelines that show that a rule can speak: it accepts one and rejects the other.
struct TimelineWitness {
  Timeline passes;
  Timeline fails;
  std::int64_t fails_at;  // The offset of the first finding.
};

struct TimelineRule {
  Rule rule;  // It has no witness of bytes.
  bool Timeline::*needs;
  Findings (*check)(const Timeline&);
  TimelineWitness (*witness)();
};

std::vector<TimelineRule> timeline_rules();

// One case for each rule. Of a finding's place, only the offset is set.
std::vector<Case> judge_timeline(const Timeline& timeline);

}  // namespace gfpulse::checks
