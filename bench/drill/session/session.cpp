#include "bench/drill/session/session.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace gfpulse::drill {
namespace {

constexpr std::chrono::milliseconds polling_period{10};
constexpr std::int64_t most_stream_bytes = std::int64_t{128} << 20;  // A drill keeps them in memory.

// A controller may answer a move and say Idle once more before it starts.
constexpr std::chrono::milliseconds shortest_rest{150};

// The socket of a dying process closes before its end can be seen.
constexpr std::chrono::milliseconds time_to_die{150};

}  // namespace

Session::Session(const Drill& drill, const TargetKind& kind)
    : drill_(drill), abilities_(kind.abilities), target_(kind.make(recorder_, drill)) {
  journal().attach(*target_);
  journal().record().sees_stream = able(can::stream);
  if (drill.has_switches()) {
    target_->write_file(controller::File::switches, std::to_string(switch_bits));
  }
}

void Session::serve() {
  if (const auto verdict = cooling().publish(now())) {
    target_->write_file(controller::File::verdict, verdict);
  }
  while (sender().connected()) {
    const std::string lines = follower().take_lines_to_send();
    if (lines.empty()) {
      break;
    }
    send_bytes(lines);
  }
}

void Session::pass(Instant limit) {
  serve();
  target_->pass(std::min(limit, cooling().next_deadline()));
  if (journal().started() && !journal().running() && !journal().life().signalled && !drill_.allows_exit) {
    throw Halt("crash",
               fmt::format("the controller ended unasked, with status {}", *journal().life().exit_status));
  }
  if (journal().record().stream_bytes() > most_stream_bytes) {
    throw Halt("precondition",
               fmt::format("a drill may make at most {} MiB of pulse stream", most_stream_bytes >> 20));
  }
  serve();
}

void Session::sleep(Duration duration) {
  for (const Instant end = now() + duration; now() < end;) {
    pass(end);
  }
}

void Session::await(const std::function<bool()>& done, Duration patience, std::string_view what) {
  for (const Instant end = now() + patience; !done(); pass(end)) {
    if (now() >= end) {
      throw Halt("time-out", fmt::format("waited {:g} s for {}", to_seconds(patience), what));
    }
  }
}

Observation Session::observe(const Statement& statement) {
  sections_.set_overall(statement.overall);
  rest_.reset();
  for (const Instant end = now() + statement.time;;) {
    polled_ = false;
    const bool last_look = now() >= end;
    Observation observation = statement.condition->test(*this, statement.arguments);
    if (observation.holds != statement.throughout || last_look) {
      return observation;
    }
    polled_ ? sleep(std::min<Duration>(polling_period, end - now())) : pass(end);
  }
}

void Session::start(const checks::Setup& setup, const checks::Timeline& timeline) {
  recorder_.on_start(setup, timeline);
  serve();
  journal().note(Channel::process, "started");
  target_->start(variables);
}

// Any event first brings the simulated controller up to its instant, and this sender is to hear what that
// answers.
void Session::hear_sender_out() {
  if (sender().connected() && target_->simulated()) {
    target_->send(Link::sender, "");
  }
}

void Session::connect() {
  if (!journal().running()) {
    throw Halt("crash", "the controller is not running");
  }
  hear_sender_out();
  sender().on_connecting();
  target_->connect(Link::sender);
  status();  // A banner that comes after this answer means a reset.
}

void Session::disconnect() {
  hear_sender_out();
  sender().on_disconnecting();
  target_->disconnect(Link::sender);
}

void Session::require_sender() {
  if (sender().connected()) {
    return;
  }
  if (!sender().dropped()) {
    throw Halt("precondition", "no sender is connected");
  }
  sleep(time_to_die);
  throw Halt("crash", "the controller closed the connection");
}

void Session::await_certainty() {
  follower().before_more_lines();
  if (!follower().unsettled()) {
    return;
  }
  await([&] { return !follower().awaits_banner(); }, target_->patience(), "the banner after a reset");
  const Instant end = now() + target_->patience();
  while (!(status().is_standing() && target_->still()) && now() < end) {
    sleep(polling_period);
  }
  follower().settle(sender().status().position);
}

void Session::send_lines(std::span<const std::string> lines) {
  require_sender();
  await_certainty();
  for (const std::string& line : lines) {
    follower().queue(line);
  }
  rest_.reset();
  serve();
}

void Session::send_own_lines(std::vector<std::string> lines) {
  send_lines(own_lines_.emplace_back(std::move(lines)));
}

void Session::send_bytes(std::string_view bytes) {
  require_sender();
  follower().on_sending(bytes);
  target_->send(Link::sender, bytes);
}

const Status& Session::status() {
  polled_ = true;
  sender().on_asking_status();
  send_bytes("?");
  await([&] { return !sender().awaits_status(); }, target_->patience(), "an answer to `?`");
  require_sender();
  return sender().status();
}

Point Session::position() {
  const Point& reported = status().position;
  return {reported[x_axis] - origin[x_axis], reported[y_axis] - origin[y_axis], reported[z_axis]};
}

Observation Session::at_rest() {
  const bool answered = follower().unanswered() == 0 || follower().flushing();
  const Status& latest = status();
  const bool may_go_on = !answered && (latest.is("Idle") || latest.is("Check"));
  if (!latest.is_standing() || may_go_on) {
    rest_.reset();
  } else if (!rest_ || rest_->position != latest.position) {
    rest_ = Rest{latest.position, now()};
  }
  const bool rested = rest_ && (target_->simulated() || now() - rest_->since >= shortest_rest);
  return {rested && target_->still() && !follower().awaits_banner(),
          fmt::format("{} with {} lines unanswered", latest.text, follower().unanswered())};
}

void Session::connect_port() {
  if (port().connected()) {
    disconnect_port();
  }
  port().on_connecting();
  target_->connect(Link::port);
}

void Session::disconnect_port() {
  port().on_closed();
  target_->disconnect(Link::port);
}

void Session::send_port(std::string_view bytes) {
  if (!port().connected()) {
    connect_port();
  }
  port().on_sending(bytes);
  target_->send(Link::port, bytes);
}

void Session::ask_port_state() {
  polled_ = true;
  send_port("state\n");
  await([&] { return !port().awaits_reply(); }, target_->patience(), "the port to answer");
}

}  // namespace gfpulse::drill
