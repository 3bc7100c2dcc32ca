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

// For findings that know only their offset, which counts from `from`.
void complete_places(checks::Case& found, const Life& life, std::int64_t from = 0) {
  for (checks::Finding& finding : found.findings.kept) {
    if (finding.place) {
      const std::int64_t offset = from + finding.place->offset;
      const pulse::Tally before =
          pulse::tally(pulse::Bytes(life.stream).first(static_cast<std::size_t>(offset)));
      finding.place = life.setup.place(offset, before.ticks, before.net_steps);
    }
  }
}

std::vector<checks::Case> judge_leg(const Life& life, const Commands::Leg& leg) {
  checks::Setup setup = life.setup;
  setup.job = leg.job;
  setup.history = leg.history;
  setup.history.package_codes.set();  // The job holds only lines that the controller accepted.
  setup.start_mm = leg.start_mm.value_or(setup.start_mm);
  const pulse::Bytes up_to_end = pulse::Bytes(life.stream).first(static_cast<std::size_t>(leg.to));
  return checks::judge_stream(setup, up_to_end.subspan(static_cast<std::size_t>(leg.from))).cases;
}

std::vector<checks::Case> judge_bytes(const Life& life) {
  if (!life.commands.first_loss()) {
    return judge_leg(life, life.commands.legs().front());
  }
  std::vector<checks::Case> cases = checks::judge_stream(life.setup, life.stream).cases;
  std::erase_if(cases, [](const checks::Case& each) { return each.section != "stream"; });
  for (const Commands::Leg& leg : life.commands.legs()) {
    for (checks::Case& each : leg.from < leg.to ? judge_leg(life, leg) : std::vector<checks::Case>{}) {
      if (each.section != "stream") {
        complete_places(each, life, leg.from);
        cases.push_back(std::move(each));
      }
    }
  }
  return cases;
}

std::string why_unjudged(const Record& record, bool has_stream) {
  for (const Life& life : record.lives) {
    if (!life.stream.empty() && life.commands.first_loss()) {
      return "the bench cannot tell what was commanded after " +
             std::string(life.commands.first_loss()->cause);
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
