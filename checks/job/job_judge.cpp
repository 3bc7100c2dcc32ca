#include "checks/job/job_judge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "checks/job/allowance.hpp"
#include "checks/job/beam_judge.hpp"
#include "checks/job/diagnosis.hpp"
#include "checks/job/dose_judge.hpp"
#include "checks/job/follower.hpp"
#include "checks/job/level_judge.hpp"
#include "checks/job/line_log.hpp"
#include "checks/job/move_reader.hpp"
#include "checks/job/pace_judge.hpp"
#include "checks/job/rest_judge.hpp"
#include "checks/job/rules.hpp"

namespace gfpulse::checks {
namespace {

// Half a step is rounding. A quarter more covers single precision and steps a millimetre cut to three places.
constexpr double end_tolerance_steps = 0.75;

bool any_failed(std::span<const Case> cases) {
  return std::ranges::any_of(cases, [](const Case& each) { return each.outcome == Outcome::failure; });
}

// Turns the cases, or only those that did not fail, into errors: their verdicts would mean nothing.
void withdraw(std::span<Case> cases, bool failures_too, std::string_view why) {
  for (Case& each : cases) {
    if (failures_too || each.outcome != Outcome::failure) {
      each = {each.section, each.name, Outcome::error, "no-evidence", fmt::format("not judged: {}", why)};
    }
  }
}

Case judged_if(bool has_evidence, const Rule& rule, Findings findings, std::string_view why_not) {
  return has_evidence || findings.count > 0 ? rule.judged(std::move(findings))
                                            : rule.skipped(std::string(why_not));
}

}  // namespace

struct JobJudge::Parts {
  explicit Parts(Setup given) : setup(std::move(given)) {}

  void judge(const job::Piece& piece) {
    const job::Allowance& allowance = allowances.of(piece);
    lines.note(piece);
    pace.judge(piece);
    rest.judge(piece);
    beam.judge(piece, allowance);
    level.judge(piece, allowance);
    dose.judge(piece, allowance);
  }

  Case end_case();
  std::vector<Case> motion_cases();
  std::vector<Case> power_cases();
  std::optional<std::string> diagnose(std::vector<Case>& motion, std::vector<Case>& power);
  Case setup_case(std::optional<std::string> mismatch) const;
  Case warnings_case(const std::vector<Finding>& warnings) const;

  const Setup setup;
  job::MoveReader reader{setup};
  job::Slicer slicer;
  job::LineLog lines;
  job::Allowances allowances{setup};
  job::PaceJudge pace{setup};
  job::RestJudge rest{setup};
  job::BeamJudge beam{setup};
  job::LevelJudge level{setup};
  job::DoseJudge dose{setup};
  job::Follower follower{setup, reader, [this](const job::Piece& piece) { judge(piece); }};
  bool other_microsteps = false;
};

Case JobJudge::Parts::end_case() {
  const job::Move& in_hand = follower.move_in_hand();
  const bool stops_short = !follower.ever_astray() && !in_hand.is_standstill();
  const Point end = reader.exact_end();
  const bool ends_elsewhere = std::ranges::any_of(all_axes, [&](Axis axis) {
    return std::abs(static_cast<double>(follower.head()[axis]) - end[axis]) > end_tolerance_steps;
  });
  Findings findings;
  if (stops_short || ends_elsewhere) {
    findings.add([&] {
      const job::Move last = reader.standstill();
      const Point target = setup.position_mm(last.to);
      const text::Line& line = stops_short ? in_hand.line : last.line;
      return Finding{
          stops_short ? "the stream ends before this move does"
                      : fmt::format("the head does not end on the job's last point, X{:.3f} Y{:.3f} Z{:.3f}",
                                    target[x_axis], target[y_axis], target[z_axis]),
          setup.place(slicer.offset(), slicer.tick(), follower.head()),
          line.number > 0 ? std::optional(job::source_of(line)) : std::nullopt};
    });
  }
  return job::ends_at_last_point.judged(std::move(findings));
}

std::vector<Case> JobJudge::Parts::motion_cases() {
  const bool moved = follower.total_steps() != Steps{};
  constexpr std::string_view no_step = "the stream has no step";
  return {
      judged_if(moved, job::on_path, follower.take_departures(), no_step), end_case(),
      judged_if(moved, job::within_feed, pace.take_too_fast(), no_step),
      judged_if(slicer.tick() > 0, job::fire_only_in_cuts, beam.take_stray_fire(), "the stream has no tick")};
}

std::vector<Case> JobJudge::Parts::power_cases() {
  const bool fired = level.traits().pulses > 0;
  const bool dithers = setup.laser.model == config::PowerModel::density;
  constexpr std::string_view no_cut = "the stream travels no cut that must be lit";
  constexpr std::string_view no_fire = "the stream never fires";
  return {judged_if(beam.saw_a_cut(), job::cuts_lit, beam.take_dark_cuts(), no_cut),
          judged_if(fired, job::power_as_commanded, level.take_wrong_levels(), no_fire),
          judged_if(fired && dithers, job::pulse_width, level.take_runts(),
                    dithers ? no_fire : "the analog model has no pulses"),
          judged_if(fired, job::no_overdose, dose.take_overdoses(), no_fire),
          judged_if(beam.saw_a_cut(), job::no_underdose, dose.take_underdoses(), no_cut)};
}

// Says what does not match, if anything, and withdraws the verdicts that rest on it.
std::optional<std::string> JobJudge::Parts::diagnose(std::vector<Case>& motion, std::vector<Case>& power) {
  const job::Journey stream{follower.total_steps(), follower.head()};
  const job::Journey asked{reader.total_steps(), reader.standstill().to};
  // After an interruption the job's totals no longer say what the stream should hold.
  if (any_failed(motion) && setup.history.interruptions.empty()) {
    if (auto mismatch = job::other_microsteps(setup, stream, asked)) {
      other_microsteps = true;
      withdraw(motion, true, "the stream has other microsteps");
      withdraw(power, true, "the stream has other microsteps");
      return mismatch;
    }
    if (auto mismatch = follower.ever_astray() ? job::other_job(stream, asked, follower.steps_followed())
                                               : std::nullopt) {
      withdraw(std::span(motion).subspan(1), true, "the stream is not this job's");
      withdraw(power, true, "the stream is not this job's");
      return mismatch;
    }
  }
  auto mismatch = any_failed(power) ? job::other_power_model(setup, level.traits()) : std::nullopt;
  if (follower.ever_astray()) {
    withdraw(std::span(motion).subspan(2), false, "the head left the job's path");
    withdraw(power, false, "the head left the job's path");
  }
  if (mismatch) {
    withdraw(power, true, "the stream is of the other power model");
  }
  return mismatch;
}

Case JobJudge::Parts::setup_case(std::optional<std::string> mismatch) const {
  Findings findings;
  if (mismatch) {
    findings.add([&] { return Finding{std::move(*mismatch)}; });
  }
  return judged_if(follower.total_steps() != Steps{}, job::matches_setup, std::move(findings),
                   "the stream has no step");
}

Case JobJudge::Parts::warnings_case(const std::vector<Finding>& warnings) const {
  if (!setup.strict) {
    return job::no_warnings.skipped("warnings are failures only with --strict");
  }
  return job::no_warnings.judged({warnings, static_cast<std::int64_t>(warnings.size())});
}

JobJudge::JobJudge(const Setup& setup) : parts_(std::make_unique<Parts>(setup)) {}

JobJudge::~JobJudge() = default;

void JobJudge::name_lines(Findings& findings) const {
  for (Finding& finding : findings.kept) {
    if (finding.place && !finding.line) {
      finding.line = parts_->lines.line_at(finding.place->offset);
    }
  }
}

void JobJudge::feed(const Batch& batch) {
  parts_->lines.forget_old_lines();
  parts_->slicer.cut(batch, [&follower = parts_->follower](job::Slice& slice) { follower.take(slice); });
}

JobJudgement JobJudge::finish() {
  Parts& parts = *parts_;
  parts.follower.finish();
  parts.reader.skip_to_end();

  JobJudgement judgement{.figures = parts.reader.survey().figures(),
                         .warnings = parts.reader.survey().warnings()};
  std::vector<Case> motion = parts.motion_cases();
  std::vector<Case> power = parts.power_cases();
  std::optional<std::string> mismatch = parts.diagnose(motion, power);
  judgement.other_microsteps = parts.other_microsteps;
  if (!parts.follower.ever_astray() && !parts.other_microsteps) {
    judgement.rest = parts.rest.finish();
  }
  judgement.cases = {parts.setup_case(std::move(mismatch)),
                     job::lines_accepted.judged(judgement.figures.refused),
                     parts.warnings_case(judgement.warnings)};
  std::ranges::move(motion, std::back_inserter(judgement.cases));
  std::ranges::move(power, std::back_inserter(judgement.cases));
  return judgement;
}

}  // namespace gfpulse::checks
