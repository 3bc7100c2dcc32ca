#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "bench/drill/loader.hpp"
#include "bench/drill/run.hpp"
#include "checks/report/verdict.hpp"

namespace gfpulse::tests {

inline drill::Drill drill_of(std::string_view body) {
  return drill::load_drills("drill test\npurpose Test.\n" + std::string(body), "test.drill").at(0);
}

// One line for each case that failed or could not be evaluated.
inline std::string troubles(const checks::Suite& suite, bool with_messages = false) {
  std::string text;
  for (const checks::Case& each : suite.cases) {
    if (each.outcome == checks::Outcome::failure || each.outcome == checks::Outcome::error) {
      text += each.type + ": " + each.name + (with_messages ? ": " + each.message : "") + '\n';
    }
  }
  return text;
}

inline std::string_view outcome_of(const checks::Suite& suite, std::string_view name) {
  const auto found = std::ranges::find(suite.cases, name, &checks::Case::name);
  return found == suite.cases.end() ? "missing" : name_of(found->outcome);
}

}  // namespace gfpulse::tests
