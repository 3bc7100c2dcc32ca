#pragma once

#include <string>
#include <string_view>

#include "checks/judge.hpp"
#include "checks/report/verdict.hpp"

namespace gfpulse::tests {

// Each rule that did not pass or skip, with its first finding. Empty for a stream that passes.
inline std::string faults_in(const checks::Judgement& judgement) {
  std::string faults;
  for (const checks::Case& each : judgement.cases) {
    if (each.outcome != checks::Outcome::failure && each.outcome != checks::Outcome::error) {
      continue;
    }
    faults += each.name + ": " + each.message;
    if (!each.findings.kept.empty()) {
      const checks::Finding& first = each.findings.kept.front();
      faults += first.line ? ", line " + std::to_string(first.line->number) : "";
      faults += first.place ? ", byte " + std::to_string(first.place->offset) : "";
    }
    faults += '\n';
  }
  return faults;
}

// The job's line that the rule's first finding names, or 0 if there is none.
inline std::int64_t failing_line(const checks::Judgement& judgement, std::string_view rule) {
  const auto& kept = judgement[rule].findings.kept;
  return kept.empty() || !kept.front().line ? 0 : kept.front().line->number;
}

inline std::string_view outcome_of(const checks::Judgement& judgement, std::string_view rule) {
  return name_of(judgement[rule].outcome);
}

inline bool mentions(const checks::Judgement& judgement, std::string_view rule, std::string_view words) {
  return judgement[rule].message.find(words) != std::string::npos;
}

}  // namespace gfpulse::tests
