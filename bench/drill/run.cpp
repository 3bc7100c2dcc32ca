#include "bench/drill/run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <iterator>
#include <optional>
#include <span>

#include "bench/drill/judging.hpp"
#include "bench/drill/session/lifecycle.hpp"

namespace gfpulse::drill {
namespace {

using checks::Case;
using checks::Outcome;

constexpr const char* not_reached = "not reached";

Case ending_case(Outcome outcome, std::string type = "", std::string message = "") {
  return {"drill", std::string(ending_case_name), outcome, std::move(type), std::move(message)};
}

Case trouble_case(Outcome outcome, std::string type = "", std::string message = "") {
  return {"drill", "no unexpected error or alarm", outcome, std::move(type), std::move(message)};
}

std::string out_of_scope(Abilities missing) {
  return fmt::format("it needs `{}`, which this target does not have",
                     ability_names.at(static_cast<std::size_t>(std::countr_zero(missing))));
}

Case case_of(const Statement& statement, Outcome outcome, std::string type, const std::string& message) {
  return {statement.section, statement.case_name, outcome, std::move(type),
          outcome == Outcome::pass ? "" : fmt::format("line {}: {}", statement.line, message)};
}

Case unexpected_trouble(const Drill& drill, const Record& record) {
  for (const Event& event : record.events) {
    const bool trouble = (event.text.starts_with("error:") && !drill.allows_errors) ||
                         (event.text.starts_with("ALARM:") && !drill.allows_alarms);
    if (event.channel == Channel::message && trouble && !event.expected) {
      return trouble_case(Outcome::failure, "expectation", "the controller said " + event.text);
    }
  }
  return trouble_case(Outcome::pass);
}

class Interpreter {
 public:
  Interpreter(const Drill& drill, const TargetKind& kind, const RunOptions& options)
      : drill_(drill), kind_(kind), options_(options), result_{.suite = {.id = drill.id}} {}

  Result run();

 private:
  void perform(const Statement& statement);
  void ask_version();
  void halt(const std::string& type, const std::string& what);

  const Drill& drill_;
  const TargetKind& kind_;
  const RunOptions& options_;
  std::optional<Session> session_;
  std::size_t next_ = 0;
  Result result_;
};

Result Interpreter::run() {
  std::vector<Case>& cases = result_.suite.cases;
  Instant start{};
  try {
    session_.emplace(drill_, kind_);
    start = session_->now();
    if (!options_.config.empty()) {
      session_->target().write_file(controller::File::config, options_.config + '\n');
    }
    for (; next_ < drill_.statements.size(); ++next_) {
      perform(drill_.statements[next_]);
    }
    cases.push_back(unexpected_trouble(drill_, session_->journal().record()));
    ask_version();
    finish_controller(*session_);
    cases.push_back(ending_case(Outcome::pass));
  } catch (const Halt& error) {
    halt(error.type, error.what());
  } catch (const std::exception& error) {
    halt("bench", error.what());
  }
  if (session_) {
    result_.suite.seconds = to_seconds(session_->now() - start);
    result_.record = std::move(session_->journal().record());
    session_.reset();
  }
  for (Life& life : result_.record.lives) {
    life.commands.finish(life.offset());
    life.setup.strict = drill_.strict;
  }
  std::ranges::move(judge_record(result_.record), std::back_inserter(cases));
  return std::move(result_);
}

void Interpreter::perform(const Statement& statement) {
  Session& session = *session_;
  if (const Abilities missing = statement.needs & ~kind_.abilities; missing != 0) {
    result_.suite.cases.push_back(case_of(statement, Outcome::skipped, "", out_of_scope(missing)));
    return;
  }
  const bool sets_stage = statement.step != nullptr && statement.step->kind == Step::Kind::staging;
  if (!sets_stage && !session.journal().started()) {
    start_controller(session);
  }
  if (statement.step != nullptr) {
    session.journal().note(Channel::step, statement.text);
    statement.step->perform(session, statement.arguments);
    return;
  }
  const Observation observation = session.observe(statement);
  if (statement.is_expectation()) {
    result_.suite.cases.push_back(
        observation.holds ? case_of(statement, Outcome::pass, "", "")
                          : case_of(statement, Outcome::failure, "expectation", observation.seen));
  } else if (!observation.holds) {
    throw Halt("time-out", observation.seen);
  }
}

void Interpreter::ask_version() {
  Session& session = *session_;
  if (!options_.asks_version || !session.sender().connected() || session.follower().unanswered() > 0) {
    return;
  }
  session.send_own_lines({"$I"});
  for (const Instant end = session.now() + std::chrono::seconds(1);
       session.follower().unanswered() > 0 && session.now() < end;) {
    session.pass(end);
  }
  for (const Event& event : session.journal().record().events) {
    if (event.text.starts_with("[VER:") || event.text.starts_with("[DRIVER")) {
      result_.version += event.text;
    }
  }
}

// What was not reached is reported too, so that a report holds the same cases however the drill went.
void Interpreter::halt(const std::string& type, const std::string& what) {
  std::vector<Case>& cases = result_.suite.cases;
  const std::span unreached = std::span(drill_.statements).subspan(next_);
  for (const Statement& statement : unreached) {
    if (statement.is_expectation()) {
      cases.push_back(case_of(statement, Outcome::error, type, not_reached));
    }
  }
  std::string place = "at its end";
  if (!unreached.empty()) {
    place = fmt::format("line {}, `{}`", unreached.front().line, unreached.front().text);
    cases.push_back(trouble_case(Outcome::error, type, not_reached));
  }
  cases.push_back(ending_case(Outcome::error, type, fmt::format("{}: {}", place, what)));
  if (session_) {
    abandon_controller(*session_);
  }
}

}  // namespace

Result run_drill(const Drill& drill, const TargetKind& kind, const RunOptions& options) {
  if (const Abilities missing = drill.needs & ~kind.abilities; missing != 0) {
    return {.suite = {drill.id, {ending_case(Outcome::skipped, "", out_of_scope(missing))}}};
  }
  return Interpreter(drill, kind, options).run();
}

}  // namespace gfpulse::drill
