#include "bench/drill/run.hpp"

#include <fmt/core.h>

#include <bit>

#include "bench/drill/session.hpp"

namespace gfpulse::drill {
namespace {

using checks::Case;
using checks::Outcome;

Case whole_drill_case(Outcome outcome, std::string type, std::string message) {
  return {"drill", "runs to its end", outcome, std::move(type), std::move(message)};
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
  Case found{"drill", "no unexpected error or alarm", Outcome::pass};
  for (const Event& event : record.events) {
    const bool trouble = (event.text.starts_with("error:") && !drill.allows_errors) ||
                         (event.text.starts_with("ALARM:") && !drill.allows_alarms);
    if (event.channel == Channel::message && trouble && !event.expected) {
      return {found.section, found.name, Outcome::failure, "expectation",
              "the controller said " + event.text};
    }
  }
  return found;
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
      session_->write_file(controller::File::config, options_.config + '\n');
    }
    for (; next_ < drill_.statements.size(); ++next_) {
      perform(drill_.statements[next_]);
    }
    cases.push_back(unexpected_trouble(drill_, session_->heard().record));
    ask_version();
    session_->finish();
    cases.push_back(whole_drill_case(Outcome::pass, "", ""));
  } catch (const Halt& error) {
    halt(error.type, error.what());
  } catch (const std::exception& error) {
    halt("bench", error.what());
  }
  if (session_) {
    result_.suite.seconds = to_seconds(session_->now() - start);
    result_.record = std::move(session_->heard().record);
    session_.reset();
  }
  for (Life& life : result_.record.lives) {
    life.commands.finish(life.offset());
    life.setup.strict = drill_.strict;
  }
  std::ranges::move(judge_record(result_.record, (kind_.abilities & can::stream) != 0),
                    std::back_inserter(cases));
  return std::move(result_);
}

void Interpreter::perform(const Statement& statement) {
  Session& session = *session_;
  if (const Abilities missing = statement.needs & ~kind_.abilities; missing != 0) {
    result_.suite.cases.push_back(case_of(statement, Outcome::skipped, "", out_of_scope(missing)));
    return;
  }
  const bool sets_stage = statement.step != nullptr && statement.step->kind == Step::Kind::staging;
  if (!sets_stage && session.heard().record.lives.empty()) {
    session.start();
  }
  if (statement.step != nullptr) {
    session.heard().note(Channel::step, statement.text);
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
  static const std::array<std::string, 1> question{"$I"};
  Recorder& heard = session_->heard();
  if (!options_.asks_version || !heard.connected || heard.conversation.unanswered() > 0) {
    return;
  }
  session_->send_lines(question);
  for (const Instant end = session_->now() + std::chrono::seconds(1);
       heard.conversation.unanswered() > 0 && session_->now() < end;) {
    session_->pass(end);
  }
  for (const Event& event : heard.record.events) {
    if (event.text.starts_with("[VER:") || event.text.starts_with("[DRIVER")) {
      result_.version += event.text;
    }
  }
}

// What was not reached is reported too, so that a report holds the same cases however the drill went.
void Interpreter::halt(const std::string& type, const std::string& what) {
  std::vector<Case>& cases = result_.suite.cases;
  std::string place = "at its end";
  if (next_ < drill_.statements.size()) {
    place = fmt::format("line {}, `{}`", drill_.statements[next_].line, drill_.statements[next_].text);
  }
  for (const Statement& statement : std::span(drill_.statements).subspan(next_)) {
    if (statement.is_expectation()) {
      cases.push_back(case_of(statement, Outcome::error, type, "not reached"));
    }
  }
  cases.push_back(whole_drill_case(Outcome::error, type, fmt::format("{}: {}", place, what)));
  if (session_) {
    session_->abandon();
  }
}

}  // namespace

Result run_drill(const Drill& drill, const TargetKind& kind, const RunOptions& options) {
  if (const Abilities missing = drill.needs & ~kind.abilities; missing != 0) {
    return {.suite = {drill.id, {whole_drill_case(Outcome::skipped, "", out_of_scope(missing))}}};
  }
  return Interpreter(drill, kind, options).run();
}

}  // namespace gfpulse::drill
