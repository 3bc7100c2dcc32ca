#include "bench/cli/explore.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <thread>
#include <utility>

#include "bench/cli/outputs.hpp"
#include "bench/cli/progress.hpp"
#include "bench/drill/parallel.hpp"
#include "bench/explore/scenario.hpp"
#include "bench/explore/search.hpp"
#include "bench/explore/trial.hpp"
#include "checks/catalogue.hpp"

namespace gfpulse::cli {
namespace {

using Reproducers = std::map<std::uint64_t, explore::Reproducer>;

explore::Summary search_with_progress(explore::Search search) {
  Progress progress("exploring");
  search.on_progress = [&](const explore::Summary& summary) {
    if (progress.due()) {
      progress.show(static_cast<double>(summary.scenarios) / static_cast<double>(search.count),
                    fmt::format("{} scenarios, {} failed", summary.scenarios, summary.failures));
    }
  };
  return explore::run_search(search);
}

Reproducers shrink_failures(const explore::Search& search, const explore::Summary& summary) {
  Reproducers reproducers;
  for (const auto& [check, score] : summary.scores) {
    for (const std::uint64_t seed : score.seeds) {
      reproducers[seed] = {};
    }
  }
  drill::for_each_index(reproducers.size(), search.threads, [&](std::size_t index) {
    auto& [seed, reproducer] = *std::next(reproducers.begin(), static_cast<std::ptrdiff_t>(index));
    reproducer = explore::reproducer_of(seed, search.target);
  });
  return reproducers;
}

checks::Case case_of_check(std::string_view check, const explore::Summary& summary,
                           const Reproducers& reproducers) {
  checks::Case found{std::string(check.substr(0, check.find('.'))), std::string(check),
                     checks::Outcome::skipped, "", "no scenario gave it anything to judge"};
  const auto entry = summary.scores.find(check);
  if (entry == summary.scores.end()) {
    return found;
  }
  const explore::Score& score = entry->second;
  if (score.failed == 0) {
    found.outcome = checks::Outcome::pass;
    found.message = fmt::format("judged in {}", score.judged);
    return found;
  }
  found.outcome = checks::Outcome::failure;
  found.type = "violation";
  found.message = fmt::format("failed in {}", score.failed);
  found.findings.count = score.failed;
  for (const std::uint64_t seed : score.seeds) {
    const explore::Reproducer& reproducer = reproducers.at(seed);
    found.findings.kept.push_back({fmt::format("{}.drill: {}", reproducer.id, reproducer.trouble.message)});
  }
  return found;
}

void describe_names(checks::Suite& suite, std::string_view label, std::string key,
                    const explore::Reach::Names& names) {
  constexpr std::size_t widest_line = 80;
  std::string line;
  for (const std::string& name : names) {
    if (line.size() + name.size() > widest_line) {
      suite.notes.push_back(note(std::exchange(label, ""), std::exchange(line, "")));
    }
    line += line.empty() ? name : ' ' + name;
  }
  suite.notes.push_back(note(label, names.empty() ? "none" : line));
  suite.figures.push_back({std::move(key), fmt::format("{}", fmt::join(names, " "))});
}

double percent_of(std::int64_t part, std::int64_t whole) {
  return 100 * static_cast<double>(part) / static_cast<double>(std::max<std::int64_t>(whole, 1));
}

void describe_summary(checks::Suite& suite, const explore::Search& search, const explore::Summary& summary) {
  const explore::Reach& reach = summary.reach;
  const double machine_s = to_seconds(summary.machine_time);
  suite.notes = {
      note("Seeds", fmt::format("{} to {}; {} failed; {:.1f} s of machine time each", search.first_seed,
                                search.first_seed + search.count - 1, summary.failures,
                                machine_s / static_cast<double>(summary.scenarios))),
      note("Followed",
           fmt::format(
               "{:.1f} % of the bytes and {:.1f} % of the FIRE; darkness is excused in {:.1f} % of that",
               percent_of(reach.followed_bytes, reach.bytes),
               percent_of(reach.followed_fire_ticks, reach.fire_ticks),
               percent_of(reach.excused_fire_ticks, reach.followed_fire_ticks)))};
  suite.figures = {{"first_seed", static_cast<std::int64_t>(search.first_seed)},
                   {"scenarios", summary.scenarios},
                   {"scenarios_failed", summary.failures},
                   {"machine_time_s", machine_s},
                   {"bytes", reach.bytes},
                   {"followed_bytes", reach.followed_bytes},
                   {"fire_ticks", reach.fire_ticks},
                   {"followed_fire_ticks", reach.followed_fire_ticks},
                   {"excused_fire_ticks", reach.excused_fire_ticks}};
  describe_names(suite, "States", "states", reach.states());
  describe_names(suite, "", "state_changes", reach.state_changes());
  describe_names(suite, "Window", "phases", reach.phases());
  describe_names(suite, "", "phase_changes", reach.phase_changes());
  describe_names(suite, "Missed", "phase_changes_missed", reach.phase_changes_missed());
  describe_names(suite, "Together", "phases_in_states", reach.phases_in_states());
}

checks::Suite explored(const ExploreOptions& options) {
  KeptFolder folder(options.keep, "gfpulse-found");
  const explore::Search search{
      .first_seed = options.seed,
      .count = options.count,
      .threads = options.jobs > 0 ? options.jobs : std::max(std::thread::hardware_concurrency(), 1U)};
  const explore::Summary summary = search_with_progress(search);
  const Reproducers reproducers = shrink_failures(search, summary);

  checks::Suite suite;
  describe_summary(suite, search, summary);
  for (const checks::Rule& rule : checks::catalogue()) {
    suite.cases.push_back(case_of_check(rule.id, summary, reproducers));
  }
  for (const std::string_view check :
       {explore::responds_check, explore::recovers_check, explore::ends_check}) {
    suite.cases.push_back(case_of_check(check, summary, reproducers));
  }
  if (!reproducers.empty()) {
    for (const auto& [seed, reproducer] : reproducers) {
      write_output(folder.path() / (reproducer.id + ".drill"), reproducer.text);
    }
    suite.notes.push_back(note("Drills", folder.path().string()));
  }
  return suite;
}

}  // namespace

int run_exploration(const ExploreOptions& options) {
  if (options.print) {
    for (std::size_t index = 0; index < options.count; ++index) {
      print((index > 0 ? "\n" : "") + explore::drill_text(options.seed + index));
    }
    return 0;
  }
  require_apart({}, {options.reports.json, options.reports.junit});
  return publish_suite("explore", options.reports, [&] { return explored(options); });
}

}  // namespace gfpulse::cli
