#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>

#include "bench/drill/run.hpp"
#include "bench/explore/reach.hpp"

namespace gfpulse::explore {

// How the scenarios fared under one rule or other check.
struct Score {
  static constexpr std::size_t most_seeds = 5;

  std::int64_t judged = 0;        // Scenarios that gave it something to judge.
  std::int64_t failed = 0;        // Those of which it is the chief trouble.
  std::set<std::uint64_t> seeds;  // The lowest of those.
};

// What a search found. It does not depend on the order in which the scenarios ran.
struct Summary {
  void add(std::uint64_t seed, const drill::Result& result);

  std::int64_t scenarios = 0;
  std::int64_t failures = 0;
  Duration machine_time{};
  std::map<std::string, Score, std::less<>> scores;
  Reach reach;
};

struct Search {
  std::uint64_t first_seed = 1;
  std::size_t count = 1;
  std::size_t threads = 1;
  drill::TargetKind target = drill::virtual_target();
  std::function<void(const Summary&)> on_progress;  // After each scenario, on one thread at a time.
};

Summary run_search(const Search& search);

// A failure, as a short drill that fails the same check.
struct Reproducer {
  std::string id;
  std::string text;
  checks::Case trouble;
};

// Throws std::logic_error if the seed's scenario does not fail.
Reproducer reproducer_of(std::uint64_t seed, const drill::TargetKind& target);

}  // namespace gfpulse::explore
