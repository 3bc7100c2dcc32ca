#include "bench/drill/judging.hpp"

#include <algorithm>
#include <array>

#include "checks/catalogue.hpp"
#include "checks/judge.hpp"
#include "checks/stream/rules.hpp"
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
      const pulse::Tally before = pulse::tally(life.part(0, offset));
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
  return checks::judge_stream(setup, life.part(leg.from, leg.to)).cases;
}

// What is left of one step's FIRE when a stop takes the step away. Only the job rules can allow for that.
bool is_speck(const Life& life, std::int64_t offset) {
  constexpr std::chrono::milliseconds slot{5};  // Longer than the dither's gaps.
  constexpr int most_lit_slots = 20;
  const Ticks slot_ticks = life.setup.mechanics.tick_rate.ticks_in(slot);
  int lit_slots = 0;
  for (std::int64_t from = offset; from < life.offset(); from += slot_ticks) {
    const pulse::Tally tally = pulse::tally(life.part(from, std::min(from + slot_ticks, life.offset())));
    if (tally.total_steps != Steps{}) {
      break;
    }
    lit_slots += tally.fire_ticks > 0 ? 1 : 0;
  }
  return lit_slots <= most_lit_slots;
}

// A cut that is mostly a move of the lens waits far longer for its steps than the lowest feed would.
bool is_near_lens_step(const Life& life, std::int64_t offset) {
  const Ticks near = life.setup.mechanics.tick_rate.ticks_in(std::chrono::milliseconds(250));
  const pulse::Bytes around =
      life.part(std::max<std::int64_t>(offset - near, 0), std::min(offset + near, life.offset()));
  return pulse::tally(around).total_steps[z_axis] > 0;
}

// The two rules on FIRE at rest are judged with the job wherever there is one. This keeps their other
// findings.
checks::Case outside_legs(const checks::Rule& rule, checks::Case found, const Life& life) {
  const auto is_covered = [&](const checks::Finding& finding) {
    const std::int64_t offset = finding.place->offset;
    return (&rule == &checks::fire_near_step_rule && is_speck(life, offset)) ||
           is_near_lens_step(life, offset) ||
           std::ranges::any_of(life.commands.legs(), [&](const Commands::Leg& leg) {
             return leg.from <= offset && offset < leg.to;
           });
  };
  found.findings.count -= static_cast<std::int64_t>(std::erase_if(found.findings.kept, is_covered));
  return found.outcome == checks::Outcome::failure ? rule.judged(std::move(found.findings)) : found;
}

const checks::Rule* rest_rule_of(const checks::Case& each) {
  for (const checks::Rule* rule : {&checks::no_lit_rest_rule, &checks::fire_near_step_rule}) {
    if (rule->id == each.name) {
      return rule;
    }
  }
  return nullptr;
}

std::vector<checks::Case> judge_bytes(const Life& life) {
  if (!life.commands.first_loss()) {
    return judge_leg(life, life.commands.legs().front());
  }
  std::vector<checks::Case> cases;
  for (checks::Case& each : checks::judge_stream(life.setup, life.stream).cases) {
    if (const checks::Rule* rule = rest_rule_of(each)) {
      cases.push_back(outside_legs(*rule, std::move(each), life));
    } else if (each.section == "stream") {
      cases.push_back(std::move(each));
    }
  }
  for (const Commands::Leg& leg : life.commands.legs()) {
    const bool has_ticks = !std::ranges::all_of(life.part(leg.from, leg.to), pulse::is_power);
    for (checks::Case& each : has_ticks ? judge_leg(life, leg) : std::vector<checks::Case>{}) {
      if (each.section != "stream" || rest_rule_of(each) != nullptr) {
        complete_places(each, life, leg.from);
        cases.push_back(std::move(each));
      }
    }
  }
  return cases;
}

std::string why_unjudged(const Record& record) {
  for (const Life& life : record.lives) {
    if (!life.stream.empty() && life.commands.first_loss()) {
      return "the bench cannot tell what was commanded after " +
             std::string(life.commands.first_loss()->cause);
    }
  }
  return record.sees_stream ? "the drill left no stream to judge" : "this target's stream cannot be read";
}

}  // namespace

std::vector<checks::Case> judge_record(const Record& record) {
  std::vector<checks::Case> cases;
  for (const Life& life : record.lives) {
    for (checks::Case& found : life.stream.empty() ? std::vector<checks::Case>{} : judge_bytes(life)) {
      // The dump of a killed process just breaks off. It is the device that ends such a run.
      if (!life.killed || life.timeline.sees_device || found.name != "stream.ends-dark") {
        keep_worst(cases, std::move(found));
      }
    }
    if (!life.answered && life.timeline.moments.size() <= 1) {
      continue;  // Nothing but its end was seen, and any program would pass on that.
    }
    for (checks::Case& found : checks::judge_timeline(life.timeline)) {
      complete_places(found, life);
      keep_worst(cases, std::move(found));
    }
  }
  std::vector<checks::Case> in_order;
  for (const checks::Rule& rule : checks::catalogue()) {
    const auto found = std::ranges::find(cases, rule.id, &checks::Case::name);
    in_order.push_back(found != cases.end() ? std::move(*found) : rule.skipped(why_unjudged(record)));
  }
  return in_order;
}

}  // namespace gfpulse::drill
