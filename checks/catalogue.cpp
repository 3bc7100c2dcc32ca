#include "checks/catalogue.hpp"

#include "checks/stream/rules.hpp"

namespace gfpulse::checks {

std::vector<Rule> catalogue() {
  std::vector<Rule> rules;
  for (const Rule* rule : stream_rules()) {
    rules.push_back(*rule);
  }
  return rules;
}

}  // namespace gfpulse::checks
