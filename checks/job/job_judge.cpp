#include "checks/job/job_judge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "checks/job/rules.hpp"
#include "checks/report/text.hpp"

namespace gfpulse::checks::job {
namespace {

constexpr double end_tolerance_steps = 0.5 + rounding_doubt_steps;

constexpr std::string_view why_no_step = "the stream has no step";

bool failed(const Case& each) { return each.outcome == Outcome::failure; }

// Each rule rests on those before it, so what one cause leaves in doubt is the cases from some rule on.
std::span<Case> cases_from(const Rule& rule, std::span<Case> cases) {
  return {std::ranges::find(cases, rule.id, &Case::name), cases.end()};
}

void withdraw(Case& each, std::string_view why) {
  each = {each.section, each.name, Outcome::error, "no-evidence", fmt::format("not judged: {}", why)};
}

// What failed while the head was still on the path stands.
void withdraw_after_departure(std::span<Case> cases) {
  for (Case& each : cases_from(within_feed, cases)) {
    if (!failed(each)) {
      withdraw(each, "the head left the job's path");
    }
  }
}

void withdraw_after(const Mismatch& mismatch, std::span<Case> cases) {
  const auto withdraw_from = [&](const Rule& rule, std::string_view why) {
    for (Case& each : cases_from(rule, cases)) {
      withdraw(each, why);
    }
  };
  switch (mismatch.cause) {
    case Mismatch::Cause::microsteps:
      withdraw_from(on_path, "the stream has other microsteps");
      break;
    case Mismatch::Cause::job:
      withdraw_from(ends_at_last_point, "the stream is not this job's");
      break;
    case Mismatch::Cause::power_model:
      withdraw_from(cuts_lit, "the stream is of the other power model");
      break;
  }
}

Case judged_if(bool has_evidence, const Rule& rule, Findings findings, std::string_view why_not) {
  return has_evidence || findings.count > 0 ? rule.judged(std::move(findings))
                                            : rule.skipped(std::string(why_not));
}

}  // namespace

void JobJudge::feed(const Batch& batch) {
  lines_.forget_old_lines();
  slicer_.cut(batch, [this](Slice& slice) { follower_.take(slice); });
}

void JobJudge::judge(const Piece& piece) {
  const Allowance& allowance = allowances_.of(piece);
  lines_.note(piece);
  pace_.judge(piece);
  rest_.judge(piece);
  beam_.judge(piece, allowance);
  level_.judge(piece, allowance);
  dose_.judge(piece, allowance);
}

void JobJudge::name_lines(Findings& findings) const {
  for (Finding& finding : findings.kept) {
    if (finding.place && !finding.line) {
      finding.line = lines_.line_at(finding.place->offset);
    }
  }
}

JobJudgement JobJudge::finish() {
  follower_.finish();
  reader_.skip_to_end();

  std::vector<Case> cases = stream_cases();
  const std::optional<Mismatch> mismatch = diagnose(cases);
  if (follower_.astray_after()) {
    withdraw_after_departure(cases);
  }
  if (mismatch) {
    withdraw_after(*mismatch, cases);
  }

  JobJudgement judgement{.other_microsteps = mismatch && mismatch->cause == Mismatch::Cause::microsteps,
                         .figures = reader_.survey().figures(),
                         .warnings = reader_.survey().warnings()};
  if (!follower_.astray_after() && !judgement.other_microsteps) {
    judgement.rest = rest_.finish();
  }
  judgement.cases = {setup_case(mismatch), lines_accepted.judged(judgement.figures.refused),
                     warnings_case(judgement.warnings)};
  std::ranges::move(cases, std::back_inserter(judgement.cases));
  return judgement;
}

// Those of the rules that hold the stream to the job.
std::vector<Case> JobJudge::stream_cases() {
  const bool moved = follower_.total_steps() != Steps{};
  const bool fired = level_.traits().pulses > 0;
  const bool dithers = setup_.laser.model == config::PowerModel::density;
  constexpr std::string_view no_cut = "the stream travels no cut that must be lit";
  constexpr std::string_view no_fire = "the stream never fires";
  return {judged_if(moved, on_path, follower_.take_departures(), why_no_step),
          ends_at_last_point.judged(wrong_end()),
          judged_if(moved, within_feed, pace_.take_too_fast(), why_no_step),
          judged_if(slicer_.tick() > 0, fire_only_in_cuts, beam_.take_stray_fire(), "the stream has no tick"),
          judged_if(beam_.saw_a_cut(), cuts_lit, beam_.take_dark_cuts(), no_cut),
          judged_if(fired, power_as_commanded, level_.take_wrong_levels(), no_fire),
          judged_if(fired && dithers, pulse_width, level_.take_runts(),
                    dithers ? no_fire : "the analog model has no pulses"),
          judged_if(fired, no_overdose, dose_.take_overdoses(), no_fire),
          judged_if(beam_.saw_a_cut(), no_underdose, dose_.take_underdoses(), no_cut)};
}

Findings JobJudge::wrong_end() const {
  const Steps& head = follower_.head();
  const StreamPlace place = setup_.place(slicer_.offset(), slicer_.tick(), head);
  if (const Move& move = follower_.move_in_hand(); !follower_.astray_after() && !move.is_standstill()) {
    return Findings::of({"the stream ends before this move does", place, source_of(move.line)});
  }
  const Point end = reader_.exact_end();
  if (std::ranges::all_of(all_axes, [&](Axis axis) {
        return std::abs(static_cast<double>(head[axis]) - end[axis]) <= end_tolerance_steps;
      })) {
    return {};
  }
  const Move last = reader_.standstill();
  return Findings::of(
      {"the head does not end on the job's last point, " + checks::describe(setup_.position_mm(last.to)),
       place, source_of(last.line)});
}

std::optional<Mismatch> JobJudge::diagnose(std::span<Case> cases) const {
  const std::span<Case> power = cases_from(cuts_lit, cases);
  const std::span<Case> motion = cases.first(cases.size() - power.size());
  std::optional<Mismatch> mismatch;
  // After an interruption the job's totals no longer say what the stream should hold.
  if (std::ranges::any_of(motion, failed) && setup_.history.interruptions.empty()) {
    const Journey stream{follower_.total_steps(), follower_.head()};
    const Journey asked{reader_.total_steps(), reader_.standstill().to};
    mismatch = other_microsteps(setup_, stream, asked);
    if (const std::optional<std::int64_t> followed = follower_.astray_after(); followed && !mismatch) {
      mismatch = other_job(stream, asked, *followed);
    }
  }
  if (!mismatch && std::ranges::any_of(power, failed)) {
    mismatch = other_power_model(setup_, level_.traits());
  }
  return mismatch;
}

Case JobJudge::setup_case(const std::optional<Mismatch>& mismatch) const {
  return judged_if(follower_.total_steps() != Steps{}, matches_setup,
                   mismatch ? Findings::of({mismatch->message}) : Findings{}, why_no_step);
}

Case JobJudge::warnings_case(const std::vector<Finding>& warnings) const {
  if (!setup_.strict) {
    return no_warnings.skipped("warnings are failures only with --strict");
  }
  return no_warnings.judged({warnings, std::ssize(warnings)});
}

}  // namespace gfpulse::checks::job
