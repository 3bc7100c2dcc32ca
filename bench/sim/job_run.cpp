#include "bench/sim/job_run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <utility>

#include "bench/sim/job_text.hpp"
#include "bench/sim/sender.hpp"
#include "controller/text/text.hpp"

namespace gfpulse::sim {
namespace {

// Longer than any dwell that a job means.
constexpr std::chrono::hours longest_standstill{48};

// For the head to come to rest after an alarm.
constexpr std::chrono::seconds longest_stop{5};

class JobRun final : public Observer {
 public:
  explicit JobRun(const Job& job) : job_(job), unsent_(job.text), simulator_(*this, job.sink) {}

  JobOutcome run();

  void on_output(std::string_view text) override;
  void on_bytes(pulse::Bytes bytes) override {
    if (job_.on_bytes && !positioning_) {
      job_.on_bytes(bytes);
    }
  }

 private:
  void go_to_start();
  std::optional<text::Line> next_line();
  void offer_lines();
  bool offer(const text::Line& line);
  bool is_plain(std::string_view line);
  bool transmit();
  void take_reply(std::string_view reply);
  void take_answer(gcode::Error error);
  bool attend_standstill();
  void abort(std::optional<int> alarm);

  const Job& job_;
  text::Lines unsent_;
  std::deque<text::Line> waiting_;  // Lines that go before `unsent_`.
  const char* plain_until_ = job_.text.data();
  bool plain_ = true;  // Whether the text before `plain_until_` can be sent as it is.

  Sender sender_;
  LineReader replies_;
  std::string transmitting_;
  text::Line last_answered_{};
  bool system_line_in_flight_ = false;

  // The controller repeats an error for each later line until an empty one. After the first refusal the lines
  // in flight are therefore sent again, and from then on an empty line precedes each.
  bool clears_errors_ = false;
  std::size_t stale_answers_ = 0;

  bool positioning_ = false;
  std::string state_;
  std::string warning_;
  JobOutcome outcome_;
  Simulator simulator_;
};

JobOutcome JobRun::run() {
  simulator_.set_file(controller::File::config, std::string(job_.config));
  simulator_.start({.options = {.soft_limits = false}, .stride = job_.stride});
  simulator_.connect();
  if (job_.start_mm != Point{}) {
    go_to_start();
  }
  const Instant start = simulator_.now();
  for (Instant last_activity = start; !outcome_.abort;) {
    while (transmit()) {
      last_activity = simulator_.now();
    }
    if (!simulator_.at_rest()) {
      last_activity = simulator_.now();
    } else if (attend_standstill()) {
      break;
    } else if (simulator_.now() >= last_activity + longest_standstill) {
      abort(std::nullopt);
    }
    simulator_.step(last_activity + longest_standstill);
    if (job_.on_progress) {
      const auto sent = static_cast<double>(job_.text.size() - unsent_.rest().size());
      job_.on_progress(sent / std::max(1.0, static_cast<double>(job_.text.size())));
    }
  }
  for (const Instant end = simulator_.now() + longest_stop;
       !simulator_.at_rest() && simulator_.now() < end;) {
    simulator_.step(end);
  }
  outcome_.duration = simulator_.now() - start;
  return outcome_;
}

// A jog leaves the G-code modes as they were.
void JobRun::go_to_start() {
  positioning_ = true;
  simulator_.send(
      fmt::format("$J=G53 G90 X{:.6f} Y{:.6f} F12000\n", job_.start_mm[x_axis], job_.start_mm[y_axis]));
  do {
    simulator_.run_for(std::chrono::seconds(1));
  } while (!simulator_.at_rest());
  positioning_ = false;
}

// Resumes a pause. Returns whether the job is over.
bool JobRun::attend_standstill() {
  simulator_.send("?");
  if (state_.starts_with("Hold")) {
    simulator_.send("~");
    while (transmit()) {
    }
  }
  const bool all_answered = sender_.in_flight().empty() && waiting_.empty() && unsent_.rest().empty();
  return all_answered && state_ != "Run" && state_ != "Jog" && simulator_.at_rest();
}

// Returns whether anything was sent.
bool JobRun::transmit() {
  if (outcome_.abort) {
    return false;
  }
  offer_lines();
  std::string& output = sender_.output();
  if (output.empty()) {
    return false;
  }
  std::swap(output, transmitting_);
  output.clear();
  simulator_.send(transmitting_);
  return true;
}

void JobRun::offer_lines() {
  while (!waiting_.empty() && offer(waiting_.front())) {
    waiting_.pop_front();
  }
  while (waiting_.empty()) {
    const auto line = next_line();
    if (!line) {
      return;
    }
    if (!offer(*line)) {
      waiting_.push_back(*line);
    }
  }
}

// Passes over blank lines, which would end a held error before we know of it.
std::optional<text::Line> JobRun::next_line() {
  while (const auto line = unsent_.next()) {
    outcome_.lines = line->number;
    if (!is_blank(line->text)) {
      return line;
    }
  }
  return std::nullopt;
}

bool JobRun::offer(const text::Line& line) {
  // A `$` line would end a held error too, and may reset the controller: it travels alone.
  const bool system_line = is_system_line(line.text);
  const bool alone = sender_.in_flight().empty();
  if ((!alone && (system_line || system_line_in_flight_)) ||
      !sender_.has_room(line.text.size() + (clears_errors_ ? 2 : 1))) {
    return false;
  }
  if (clears_errors_) {
    sender_.add({0, ""});
  }
  system_line_in_flight_ = system_line;

  if (!is_plain(line.text) || clears_errors_ || line.text.size() > longest_sent) {
    sender_.add(line, defused(line.text));
  } else {
    sender_.add(line);
  }
  return true;
}

// Whether nothing in the line may act. One look covers the lines behind it too.
bool JobRun::is_plain(std::string_view line) {
  constexpr std::size_t look_ahead = 4096;
  if (line.end() > plain_until_) {
    const auto offset = static_cast<std::size_t>(line.data() - job_.text.data());
    const std::string_view stretch = job_.text.substr(offset, line.size() + look_ahead);
    plain_until_ = stretch.end();
    plain_ = !any_may_act(stretch);
  }
  return plain_;
}

void JobRun::on_output(std::string_view text) {
  constexpr std::string_view ok = "ok\r\n";
  for (; text.starts_with(ok) && replies_.between_lines(); text.remove_prefix(ok.size())) {
    take_answer(gcode::Error::none);
  }
  replies_.read(text, [this](std::string_view reply) { take_reply(reply); });
}

void JobRun::take_reply(std::string_view reply) {
  constexpr std::string_view warning = "[MSG:Warning: ";
  const auto number = [&] { return text::to_count(reply.substr(reply.find(':') + 1)).value_or(0); };
  if (reply == "ok") {
    take_answer(gcode::Error::none);
  } else if (reply.starts_with("error:")) {
    take_answer(static_cast<gcode::Error>(number()));
  } else if (reply.starts_with('<')) {
    state_ = reply.substr(1, reply.find('|') - 1);
  } else if (reply.starts_with("ALARM:")) {
    abort(number());
  } else if (reply.starts_with(warning)) {
    warning_ = reply.substr(warning.size(), reply.size() - warning.size() - 1);
  }
}

void JobRun::take_answer(gcode::Error error) {
  const auto line = sender_.take_answered();
  if (stale_answers_ > 0) {
    --stale_answers_;
    return;
  }
  if (!line || line->number == 0 || outcome_.abort) {
    return;
  }
  last_answered_ = *line;
  if (error == gcode::Error::none) {
    return;
  }
  ++outcome_.refused;
  if (job_.on_refused) {
    job_.on_refused(*line, error);
  }
  if (!std::exchange(clears_errors_, true)) {
    waiting_.insert(waiting_.begin(), sender_.in_flight().begin(), sender_.in_flight().end());
    stale_answers_ = sender_.in_flight().size();
  }
}

void JobRun::abort(std::optional<int> alarm) {
  if (!outcome_.abort) {
    const auto unanswered = std::ranges::find_if(sender_.in_flight(), &text::Line::number);
    outcome_.abort = {alarm, unanswered != sender_.in_flight().end() ? *unanswered : last_answered_,
                      warning_};
  }
}

}  // namespace

JobOutcome run_job(const Job& job) { return JobRun(job).run(); }

}  // namespace gfpulse::sim
