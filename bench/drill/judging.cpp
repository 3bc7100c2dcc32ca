#include <algorithm>

#include "bench/drill/run.hpp"
#include "checks/catalogue.hpp"
#include "checks/judge.hpp"
#include "checks/timeline/rules.hpp"
#include "sink/pulse/tally.hpp"

namespace gfpulse::drill {
namespace {

int gravity(checks::Outcome outcome) {
  using enum checks::Outcome;
  constexpr std::array rising{skipped, pass, error, failure};
  return static_cast<int>(std::ranges::find(rising, outcome) - rising.begin());
}

void keep_worst(std::vector<checks::Case>& kept, checks::Case found) {
  const auto same = std::ranges::find(kept, found.name, &checks::Case::name);
  if (same == kept.end()) {
    kept.push_back(std::move(found));
  } else if (gravity(found.outcome) > gravity(same->outcome)) {
    *same = std::move(found);
  }
}

std::vector<checks::Case> judge_bytes(const Life& life) {
  checks::Setup with_job = life.setup;
  with_job.job = life.commands.job();
  with_job.history = life.commands.history();
  with_job.history.package_codes.set();  // The job holds only lines that the controller accepted.
  const auto& horizon = life.commands.horizon();
  if (!horizon) {
    return checks::judge_stream(with_job, life.stream).cases;
  }
  std::vector<checks::Case> cases = checks::judge_stream(life.setup, life.stream).cases;
  std::erase_if(cases, [](const checks::Case& each) { return each.section != "stream"; });
  if (horizon->offset > 0) {
    const pulse::Bytes followed = pulse::Bytes(life.stream).first(static_cast<std::size_t>(horizon->offset));
    for (checks::Case& each : checks::judge_stream(with_job, followed).cases) {
      if (each.section != "stream") {
        cases.push_back(std::move(each));
      }
    }
  }
  return cases;
}

// The timeline knows only the offset.
void complete_places(checks::Case& found, const Life& life) {
  for (checks::Finding& finding : found.findings.kept) {
    const std::int64_t offset = finding.place->offset;
    const pulse::Tally before =
        pulse::tally(pulse::Bytes(life.stream).first(static_cast<std::size_t>(offset)));
    finding.place = life.setup.place(offset, before.ticks, before.net_steps);
  }
}

std::string why_unjudged(const Record& record, bool has_stream) {
  for (const Life& life : record.lives) {
    if (!life.stream.empty() && life.commands.horizon()) {
      return "the bench cannot tell what was commanded after " + life.commands.horizon()->cause;
    }
  }
  return has_stream ? "the drill left no stream to judge" : "this target's stream cannot be read";
}

}  // namespace

std::vector<checks::Case> judge_record(const Record& record, bool has_stream) {
  std::vector<checks::Case> cases;
  for (const Life& life : record.lives) {
    for (checks::Case& found : life.stream.empty() ? std::vector<checks::Case>{} : judge_bytes(life)) {
      // The dump of a killed process just breaks off. It is the device that ends such a run.
      if (!life.killed || life.timeline.sees_device || found.name != "stream.ends-dark") {
        keep_worst(cases, std::move(found));
      }
    }
    for (checks::Case& found : checks::judge_timeline(life.timeline)) {
      complete_places(found, life);
      keep_worst(cases, std::move(found));
    }
  }
  std::vector<checks::Case> in_order;
  for (const checks::Rule& rule : checks::catalogue()) {
    const auto found = std::ranges::find(cases, rule.id, &checks::Case::name);
    in_order.push_back(found != cases.end() ? std::move(*found)
                                            : rule.skipped(why_unjudged(record, has_stream)));
  }
  return in_order;
}

}  // namespace gfpulse::drill
