#include "bench/explore/search.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>
#include <stdexcept>
#include <utility>

#include "bench/drill/parallel.hpp"
#include "bench/explore/scenario.hpp"
#include "bench/explore/shrink.hpp"
#include "bench/explore/trial.hpp"

namespace gfpulse::explore {
namespace {

Score& score_in(Summary& summary, std::string_view check) {
  const auto found = summary.scores.find(check);
  return found != summary.scores.end() ? found->second : summary.scores[std::string(check)];
}

}  // namespace

void Summary::add(std::uint64_t seed, const drill::Result& result) {
  ++scenarios;
  machine_time += from_seconds(result.suite.seconds);
  reach.add(result.record);

  std::string_view last;  // The cases of one check stand together.
  for (const checks::Case& each : result.suite.cases) {
    const bool judged = each.outcome == checks::Outcome::pass || each.outcome == checks::Outcome::failure;
    if (judged && std::exchange(last, check_of(each)) != check_of(each)) {
      ++score_in(*this, last).judged;
    }
  }
  if (const checks::Case* trouble = chief_trouble(result.suite)) {
    Score& score = score_in(*this, check_of(*trouble));
    ++failures;
    ++score.failed;
    score.seeds.insert(seed);
    if (score.seeds.size() > Score::most_seeds) {
      score.seeds.erase(std::prev(score.seeds.end()));
    }
  }
}

Summary run_search(const Search& search) {
  Summary summary;
  std::mutex mutex;
  drill::for_each_index(search.count, search.threads, [&](std::size_t index) {
    const std::uint64_t seed = search.first_seed + index;
    const drill::Result result = try_text(drill_text(seed), search.target);
    const std::scoped_lock lock(mutex);
    summary.add(seed, result);
    if (search.on_progress) {
      search.on_progress(summary);
    }
  });
  return summary;
}

Reproducer reproducer_of(std::uint64_t seed, const drill::TargetKind& target) {
  const drill::Result original = try_text(drill_text(seed), target);
  const checks::Case* const trouble = chief_trouble(original.suite);
  if (trouble == nullptr) {
    throw std::logic_error(fmt::format("seed {} does not fail", seed));
  }
  Reproducer reproducer{fmt::format("found.seed-{}", seed), drill_text(seed), *trouble};
  const std::string purpose = fmt::format("It broke {} once.", check_of(*trouble));
  const auto still_fails = [&](const Scenario& scenario) {
    std::string text = drill_text(scenario, reproducer.id, purpose);
    if (!scenario.recovers && text.find("expect fire ticks are 0") != std::string::npos) {
      return false;  // A drill that expects darkness must show light too.
    }
    const drill::Result result = try_text(text, target);
    const checks::Case* const found = chief_trouble(result.suite);
    if (found == nullptr || check_of(*found) != check_of(*trouble) || found->type != trouble->type) {
      return false;
    }
    reproducer.text = std::move(text);
    reproducer.trouble = *found;
    return true;
  };
  shrink(scenario_of(seed), still_fails);
  return reproducer;
}

}  // namespace gfpulse::explore
