#include "checks/judge.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "checks/job/job_judge.hpp"
#include "checks/job/reading/settings.hpp"
#include "checks/report/verdict.hpp"
#include "checks/stream/rules.hpp"
#include "checks/stream/stream_judge.hpp"

namespace gfpulse::checks {
namespace {

void add_job(job::JobJudgement job, Judgement& judgement) {
  const auto case_of = [&](const Rule& rule) -> Case& {
    return *std::ranges::find(judgement.cases, rule.id, &Case::name);
  };
  const auto overrule = [&](const Rule& rule, Findings findings) {
    Case& judged = case_of(rule);
    if (judged.outcome == Outcome::pass || judged.outcome == Outcome::failure) {
      judged = rule.judged(std::move(findings));
    }
  };
  if (job.rest) {
    overrule(no_lit_rest_rule, std::move(job.rest->lit_without_steps));
    overrule(fire_near_step_rule, std::move(job.rest->far_from_steps));
  }
  if (job.other_microsteps) {
    case_of(acceleration_rule) =
        acceleration_rule.errored("no-evidence", "not judged: the stream has other microsteps");
  }
  std::ranges::move(job.cases, std::back_inserter(judgement.cases));
  judgement.job = std::move(job.figures);
  judgement.warnings = std::move(job.warnings);
}

}  // namespace

bool Judgement::passed() const { return count(cases).verdict() == Verdict::pass; }

const Case& Judgement::operator[](std::string_view rule_id) const {
  const auto found = std::ranges::find(cases, rule_id, &Case::name);
  if (found == cases.end()) {
    throw std::out_of_range("no rule " + std::string(rule_id) + " was judged");
  }
  return *found;
}

struct Judge::Parts {
  explicit Parts(Setup given) : setup(std::move(given)) {
    if (setup.job) {
      job.emplace(setup);
    }
  }

  Setup setup;
  StreamJudge stream{setup, job::highest_accelerations(setup)};
  std::optional<job::JobJudge> job;
};

Judge::Judge(const Setup& setup) : parts_(std::make_unique<Parts>(setup)) {}
Judge::Judge(Judge&& other) noexcept = default;
Judge& Judge::operator=(Judge&& other) noexcept = default;
Judge::~Judge() = default;

void Judge::feed(pulse::Bytes bytes) {
  StreamJudge& stream = parts_->stream;
  std::optional<job::JobJudge>& job = parts_->job;
  if (!job) {
    stream.feed(bytes);
    return;
  }
  for_each_batch(bytes, [&](const Batch& batch) {
    stream.feed(batch.bytes);
    job->feed(batch);
    stream.for_each_findings([&](Findings& findings) { job->name_lines(findings); });
  });
}

Judgement Judge::finish() {
  Judgement judgement{.cases = parts_->stream.finish(), .figures = parts_->stream.figures()};
  if (parts_->job) {
    add_job(parts_->job->finish(), judgement);
    for (Case& each : judgement.cases) {
      parts_->job->name_lines(each.findings);
    }
  }
  return judgement;
}

Judgement judge_stream(const Setup& setup, pulse::Bytes stream) {
  Judge judge(setup);
  judge.feed(stream);
  return judge.finish();
}

}  // namespace gfpulse::checks
