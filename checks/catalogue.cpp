#include "checks/catalogue.hpp"

#include "checks/job/rules.hpp"
#include "checks/stream/rules.hpp"
#include "checks/timeline/rules.hpp"

namespace gfpulse::checks {

std::vector<Rule> catalogue() {
  std::vector<Rule> rules;
  for (const std::span<const Rule* const> group : {stream_rules(), job::rules()}) {
    for (const Rule* rule : group) {
      rules.push_back(*rule);
    }
  }
  for (const TimelineRule& each : timeline_rules()) {
    rules.push_back(each.rule);
  }
  return rules;
}

}  // namespace gfpulse::checks
