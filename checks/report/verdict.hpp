#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "checks/result.hpp"

namespace gfpulse::checks {

// The value is the exit status.
enum class Verdict { pass = 0, fail = 1, no_result = 2 };

std::string_view name_of(Verdict verdict);  // PASS, FAIL or NORESULT.
std::string_view name_of(Outcome outcome);  // pass, failure, error or skipped.

struct Counts {
  std::int64_t passes = 0;
  std::int64_t failures = 0;
  std::int64_t errors = 0;
  std::int64_t skipped = 0;

  void add(std::span<const Case> cases);
  std::int64_t total() const { return passes + failures + errors + skipped; }

  // Never a pass because something did not run.
  Verdict verdict() const;
};

Counts count(std::span<const Case> cases);
Counts count(std::span<const Suite> suites);

}  // namespace gfpulse::checks
