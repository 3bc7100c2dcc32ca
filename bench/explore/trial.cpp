#include "bench/explore/trial.hpp"

#include <algorithm>

#include "bench/drill/loader.hpp"
#include "bench/explore/scenario.hpp"

namespace gfpulse::explore {
namespace {

bool is_of_a_rule(const checks::Case& each) {
  return each.section == "stream" || each.section == "job" || each.section == "timeline";
}

// A broken rule is nearer to the cause than a missed expectation, and an early end leaves errors in its wake.
int weight_of(const checks::Case& each) {
  if (each.outcome == checks::Outcome::failure) {
    return is_of_a_rule(each) ? 4 : 3;
  }
  if (each.outcome == checks::Outcome::error) {
    return each.name == drill::ending_case_name ? 2 : 1;
  }
  return 0;
}

}  // namespace

drill::Result try_text(std::string_view text, const drill::TargetKind& target) {
  return drill::run_drill(drill::load_drills(text, "the scenario").at(0), target);
}

std::string_view check_of(const checks::Case& each) {
  if (is_of_a_rule(each)) {
    return each.name;
  }
  if (each.section == "drill") {
    return ends_check;
  }
  return each.section == recovery_section ? recovers_check : responds_check;
}

const checks::Case* chief_trouble(const checks::Suite& suite) {
  const auto chief = std::ranges::max_element(suite.cases, {}, weight_of);
  return chief != suite.cases.end() && weight_of(*chief) > 0 ? &*chief : nullptr;
}

}  // namespace gfpulse::explore
