#include "checks/report/verdict.hpp"

#include <array>

namespace gfpulse::checks {

std::string_view name_of(Verdict verdict) {
  constexpr std::array names{"PASS", "FAIL", "NORESULT"};
  return names.at(static_cast<std::size_t>(verdict));
}

std::string_view name_of(Outcome outcome) {
  constexpr std::array names{"pass", "failure", "error", "skipped"};
  return names.at(static_cast<std::size_t>(outcome));
}

void Counts::add(std::span<const Case> cases) {
  for (const Case& each : cases) {
    passes += each.outcome == Outcome::pass ? 1 : 0;
    failures += each.outcome == Outcome::failure ? 1 : 0;
    errors += each.outcome == Outcome::error ? 1 : 0;
    skipped += each.outcome == Outcome::skipped ? 1 : 0;
  }
}

Verdict Counts::verdict() const {
  if (failures > 0) {
    return Verdict::fail;
  }
  return errors == 0 && passes > 0 ? Verdict::pass : Verdict::no_result;
}

Counts count(std::span<const Case> cases) {
  Counts counts;
  counts.add(cases);
  return counts;
}

Counts count(std::span<const Suite> suites) {
  Counts counts;
  for (const Suite& suite : suites) {
    counts.add(suite.cases);
  }
  return counts;
}

}  // namespace gfpulse::checks
