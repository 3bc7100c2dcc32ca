#include "checks/catalogue.hpp"

#include "checks/job/job_judge.hpp"
#include "checks/stream/rules.hpp"
#include "checks/timeline/rules.hpp"

namespace gfpulse::checks {

std::vector<Rule> catalogue() {
  std::vector<Rule> rules;
  for (const Rule* rule : stream_rules()) {
    rules.push_back(*rule);
  }
  for (const Rule& rule : job_rules()) {
    rules.push_back(rule);
  }
  for (const TimelineRule& each : timeline_rules()) {
    rules.push_back(each.rule);
  }
  return rules;
}

}  // namespace gfpulse::checks
