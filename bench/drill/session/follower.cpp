#include "bench/drill/session/follower.hpp"

#include <algorithm>
#include <utility>

#include "bench/drill/language/gcode_text.hpp"
#include "bench/drill/language/realtime.hpp"
#include "controller/gcode/comments.hpp"
#include "controller/text/characters.hpp"

namespace gfpulse::drill {
namespace {

using MomentKind = checks::Moment::Kind;

constexpr Loss doubtful_jog = Loss::until_reset("a line behind a jog that may have been canceled");

}  // namespace

std::string Follower::take_lines_to_send() {
  while (const auto line = conversation_.admit()) {
    refusal_.reset();
    if (asks_for_laser(*line)) {
      journal_.note(MomentKind::laser_asked);
    }
    if (const auto loss = Commands::loss_at(*line)) {
      lose_position(*loss);
    }
  }
  return conversation_.take_output();
}

void Follower::on_signal() {
  on_disturbance();
  accept_line_in_hand();
  commands().interrupt(Commands::Modes::reset);
}

void Follower::on_sending(std::string_view bytes) {
  gcode::Comment comment = gcode::Comment::none;
  for (const char byte : bytes) {
    comment = gcode::comment_after(byte, comment);
    if (comment == gcode::Comment::none || text::is_ascii(byte)) {
      on_sending_realtime(byte);
    }
  }
}

void Follower::on_sending_realtime(char byte) {
  if ((byte == realtime::jog_cancel || byte == realtime::hold) && conversation_.has_jog_in_flight()) {
    lose_track(Loss::until_reset("a jog that may be answered and not run"));
  }
  commands().take_realtime(byte, offset());
  if (byte == realtime::resume || byte == realtime::binary_resume) {
    journal_.note(delayed() ? MomentKind::resume_queued : MomentKind::resume_asked);
  }
  if (byte == realtime::reset || byte == realtime::stop) {
    conversation_.drop_queued();
    flushing_ = true;
  }
  if (byte == realtime::reset) {
    awaits_banner_ = true;
    ++resets_unanswered_;
  }
}

void Follower::on_delay(Duration duration) {
  constexpr std::chrono::seconds time_to_catch_up{1};
  delayed_until_ = std::max(delayed_until_, now() + duration + time_to_catch_up);
}

void Follower::on_disturbance() {
  if (journal_.running()) {
    commands().hold();
    commands().darken(offset());
  }
}

// On the wall clock, a warning is too hard to place in the stream.
void Follower::on_announced_disturbance() {
  if (!simulated()) {
    on_disturbance();
  } else if (journal_.running()) {
    commands().hold();
  }
}

void Follower::on_enclosure_moved() {
  on_disturbance();
  needs_press_ = true;
}

void Follower::on_press() {
  if (journal_.running()) {
    commands().hold();
    journal_.note(MomentKind::press);
    needs_press_ = false;
  }
}

// The line in hand is carried out, and the others are dropped. Only exact timing tells which that is.
void Follower::on_sender_gone() {
  on_disturbance();
  const bool certain = simulated() && !delayed() && !unsettled() && !line_left_behind_;
  line_left_behind_ = line_left_behind_ || unanswered() > 0;
  if (certain) {
    accept_line_in_hand();
  } else if (unanswered() > 0) {
    lose_track(Loss::until_reset("a sender that left with lines unanswered"));
  }
}

// A line that has been read may still unlock the latch, so those in flight stay unanswered on the timeline.
void Follower::forget_connection() {
  conversation_ = {};
  awaits_banner_ = flushing_ = false;
  if (!delayed()) {  // A frozen controller has yet to answer them.
    resets_unanswered_ = 0;
  }
}

void Follower::lose_position(const Loss& loss) {
  lose_track(loss);
  journal_.note(MomentKind::position_redefined);
}

void Follower::hear_reply(std::string_view reply) {
  line_left_behind_ = false;
  const auto line = take_answered();
  if (!line) {
    return;
  }
  if (reply == "ok") {
    refusal_.reset();
    const bool follows_a_doubtful_jog = commands().jog_in_doubt();
    commands().accept(line->text);
    if (follows_a_doubtful_jog) {
      lose_track(doubtful_jog);
    }
  } else {
    refusal_ = Refusal{.line = line->text, .at = now(), .by_alarm = reply == "error:9"};
  }
  if (Commands::loss_at(line->text)) {
    journal_.note(MomentKind::position_redefined);
  }
}

void Follower::hear_reset() {
  accept_line_in_hand();
  commands().darken(offset_when_said());
  commands().interrupt(Commands::Modes::reset);
  if (resets_unanswered_ > 0) {
    --resets_unanswered_;  // Overrides that were sent behind our own ^X still count.
  } else {
    commands().forget_overrides();
    if (delayed() && unanswered() > 0) {
      lose_track(Loss::until_reset("lines that a reset may have overtaken"));
      conversation_ = {};
    }
  }
  conversation_.drop_queued();
  forget_lines_in_flight();
  awaits_banner_ = false;
}

void Follower::hear_message(std::string_view message) {
  const auto says = [&](std::string_view words) { return message.find(words) != std::string_view::npos; };
  if (message.starts_with("ALARM:") || message.starts_with("[MSG:Warning")) {
    journal_.note(MomentKind::trouble_reported);
    commands().hold();
    commands().darken(offset_when_said());
  }
  if (message.starts_with("ALARM:")) {
    hear_alarm(message);
  } else if (message == "[MSG:Stop]") {
    commands().darken(offset_when_said());  // A frozen controller may have armed since the byte was sent.
    accept_line_in_hand();
    forget_lines_in_flight();
  } else if (says("fell behind")) {
    on_delay({});
  } else if ((says("laser armed") || says("resuming")) && !needs_press_) {
    hear_light_restored();
  } else if (says("laser disarmed")) {
    journal_.note(MomentKind::window_closed);
  } else if (says("the armed window closed")) {
    commands().accept("M5 S0");
  } else if (says("returning to the job start")) {
    lose_track_at(offset_when_said(), Loss::until_reset("a return to the job start"));
  } else if (says("cannot be read back")) {
    lose_position(Loss::until_reset("an unreadable position"));
  }
}

void Follower::hear_alarm(std::string_view alarm) {
  const bool answers_our_reset = awaits_banner_ && alarm == "ALARM:3";
  if (refusal_ && refusal_->by_alarm && refusal_->at == now() && !answers_our_reset) {
    accept_in_part(refusal_->line);
  }
  commands().interrupt(Commands::Modes::kept);
  flushing_ = true;
  ++alarms_;
}

// What is on its way to the pins was made under the closed gate.
void Follower::hear_light_restored() {
  constexpr std::chrono::milliseconds made_and_unwritten{20};
  const sink::DeviceModel* const model = journal_.target().model();
  const std::int64_t queued = model != nullptr ? model->unplayed_bytes() : 0;
  const Ticks unwritten = journal_.life().setup.mechanics.tick_rate.ticks_in(made_and_unwritten);
  commands().relight(offset() + (queued > 0 ? queued + unwritten : 0));
}

// The log is then all that tells of a warning, and nothing tells of a reset.
void Follower::overhear(const controller::Log& log) {
  hear_message(log.text);
  if (log.level != controller::LogLevel::warning && log.level != controller::LogLevel::error) {
    return;
  }
  journal_.note(MomentKind::trouble_reported);
  if (log.text.starts_with("sender changed during arm")) {
    commands().forget_overrides();
    commands().interrupt(Commands::Modes::reset);
  } else if (!log.text.starts_with("sender changed") && offset() > 0) {
    lose_track(Loss::until_reset("a warning that no sender heard"));
  }
}

void Follower::before_more_lines() {
  if (commands().jog_in_doubt() && unanswered() > 0) {
    lose_track(doubtful_jog);
  }
}

void Follower::settle(const Point& position_mm) {
  if (std::exchange(flushing_, false)) {
    conversation_.drop_queued();
    forget_lines_in_flight();
  }
  const config::Mechanics& mechanics = journal_.life().setup.mechanics;
  commands().settle(offset(), mechanics.to_mm(mechanics.to_steps(position_mm)));
}

std::int64_t Follower::offset_when_said() const {
  constexpr std::chrono::milliseconds wall_clock_lag{500};
  const Ticks lag = simulated() ? 0 : journal_.life().setup.mechanics.tick_rate.ticks_in(wall_clock_lag);
  return std::max<std::int64_t>(offset() - lag, 0);
}

void Follower::lose_track_at(std::int64_t offset, const Loss& loss) {
  accept_line_in_hand();
  commands().lose_track(offset, loss);
}

std::optional<text::Line> Follower::take_answered() {
  const auto line = conversation_.take_answered();
  if (line && asks_for_laser(line->text)) {
    journal_.note(MomentKind::laser_answered);
  }
  return line;
}

// An arc, or a move on the line of an M2, may be under way before its answer.
void Follower::accept_in_part(std::string_view line) {
  if (!stores_an_offset(line)) {
    commands().accept(line);
  }
}

// After a refusal, the next line is refused too or is never read.
void Follower::accept_line_in_hand() {
  if (const auto line = conversation_.oldest(); line && !refusal_) {
    accept_in_part(*line);
  }
}

void Follower::forget_lines_in_flight() {
  while (take_answered()) {
  }
}

}  // namespace gfpulse::drill
