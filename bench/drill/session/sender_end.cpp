#include "bench/drill/session/sender_end.hpp"

#include <algorithm>

namespace gfpulse::drill {

void SenderEnd::on_connecting() {
  on_disconnecting();
  state_ = State::awaiting_greeting;
}

void SenderEnd::on_greeted() {
  if (connected()) {
    state_ = State::greeted;
  }
}

void SenderEnd::on_disconnecting() {
  if (connected()) {
    state_ = State::closed;
    follower_.on_sender_gone();
  }
  follower_.forget_connection();
  lines_ = {};
  statuses_owed_ = 0;
}

void SenderEnd::on_dropped() {
  journal_.note(Channel::connection, "sender closed");
  on_disconnecting();
  state_ = State::dropped;
}

void SenderEnd::on_exit() {
  if (connected()) {
    state_ = State::closed;
  }
}

void SenderEnd::hear(std::string_view text) {
  if (connected()) {
    lines_.read(text, [this](std::string_view line) { hear_line(line); });
  }
}

void SenderEnd::hear_line(std::string_view line) {
  if (line.empty()) {
    return;
  }
  if (line.starts_with('<') && line.ends_with('>')) {
    hear_status(line);
    return;
  }
  const std::size_t event = journal_.note(Channel::message, line);
  if (line == "ok" || line.starts_with("error:")) {
    last_reply_ = event;
    follower_.hear_reply(line);
  } else if (!line.starts_with("Grbl")) {
    follower_.hear_message(line);
  } else if (state_ == State::greeted) {
    follower_.hear_reset();
  } else {
    on_greeted();
  }
}

void SenderEnd::hear_status(std::string_view report) {
  status_.update(report);
  statuses_owed_ = std::max<std::int64_t>(statuses_owed_ - 1, 0);
  on_greeted();
  journal_.life().answered = true;

  Target& target = journal_.target();
  if (target.model() != nullptr && status_.is("Idle") && target.still()) {
    const Steps reported = journal_.life().setup.mechanics.to_steps(status_.position);
    const Steps& played = target.model()->facts().played.net_steps;
    journal_.note(Journal::Kind::position_reported);
    journal_.life().timeline.moments.back().error = {reported[x_axis] - played[x_axis],
                                                     reported[y_axis] - played[y_axis], 0};
  }
}

}  // namespace gfpulse::drill
