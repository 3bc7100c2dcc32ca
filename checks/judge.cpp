#include "checks/judge.hpp"

#include <algorithm>
#include <stdexcept>

#include "checks/report/verdict.hpp"
#include "checks/stream/stream_judge.hpp"

namespace gfpulse::checks {

bool Judgement::passed() const { return count(cases).verdict() == Verdict::pass; }

const Case& Judgement::operator[](std::string_view rule_id) const {
  const auto found = std::ranges::find(cases, rule_id, &Case::name);
  if (found == cases.end()) {
    throw std::out_of_range("no rule " + std::string(rule_id) + " was judged");
  }
  return *found;
}

struct Judge::Parts {
  explicit Parts(Setup given) : setup(std::move(given)) {}

  Setup setup;
  StreamJudge stream{setup};
};

Judge::Judge(const Setup& setup) : parts_(std::make_unique<Parts>(setup)) {}
Judge::Judge(Judge&& other) noexcept = default;
Judge& Judge::operator=(Judge&& other) noexcept = default;
Judge::~Judge() = default;

void Judge::feed(pulse::Bytes bytes) { parts_->stream.feed(bytes); }

Judgement Judge::finish() {
  Judgement judgement{.cases = parts_->stream.finish(), .figures = parts_->stream.figures()};
  return judgement;
}

Judgement judge_stream(const Setup& setup, pulse::Bytes stream) {
  Judge judge(setup);
  judge.feed(stream);
  return judge.finish();
}

}  // namespace gfpulse::checks
