#include "bench/drill/recorder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sink/pulse/tally.hpp"

namespace gfpulse::drill {

void Recorder::begin_life(const checks::Setup& setup, const checks::Timeline& timeline) {
  const bool inherits = std::ranges::any_of(record.lives, &Commands::stores_something, &Life::commands);
  record.lives.push_back({.setup = setup, .timeline = timeline});
  if (inherits) {
    life().commands.lose_track(0, {"what an earlier process stored", true});
  }
  running = true;
  exit_status.reset();
  status = {};
  conversation = {};
  stuck_write_.reset();
  disarmed_at_.reset();
}

void Recorder::note(Channel channel, std::string_view text) {
  record.events.push_back({target_->now(), channel, std::string(text)});
}

void Recorder::note(Kind kind) {
  if (!record.lives.empty()) {
    life().timeline.moments.push_back({kind, target_->round(), life().offset()});
  }
}

void Recorder::note_disturbance() {
  if (running) {
    life().commands.hold();
    life().commands.darken(life().offset());
  }
}

// On the wall clock, a warning is too hard to place in the stream.
void Recorder::note_news() {
  if (target_->simulator() == nullptr) {
    note_disturbance();
  } else if (running) {
    life().commands.hold();
  }
}

void Recorder::note_sent(std::string_view bytes) {
  bool in_comment = false;
  for (const char byte : bytes) {
    in_comment = byte == '(' || byte == ';' || (in_comment && byte != ')' && byte != '\n');
    if (in_comment && static_cast<unsigned char>(byte) >= 0x80) {
      continue;
    }
    if ((byte == '\x85' || byte == '!') && conversation.has_jog_in_flight()) {
      lose_track(life().offset(), {"a jog that may be answered and not run"});
    }
    life().commands.take_realtime(byte, life().offset());
    if (byte == '~' || byte == '\x81') {
      note(delayed() ? Kind::resume_queued : Kind::resume_asked);
    } else if (byte == '\x18' || byte == '\x19') {
      conversation.drop_queued();
      awaiting_banner = awaiting_banner || byte == '\x18';
      resets_unanswered_ += byte == '\x18' ? 1 : 0;
      flushing = true;
    }
  }
}

void Recorder::note_line_sent(std::string_view line) {
  refusal_.reset();
  if (asks_for_laser(line)) {
    note(Kind::laser_asked);
  }
  if (const auto loss = Commands::obscures(line)) {
    note_position_lost(*loss);
  }
}

void Recorder::note_position_lost(const Commands::Loss& loss) {
  lose_track(life().offset(), loss);
  note(Kind::position_redefined);
}

void Recorder::lose_track(std::int64_t offset, const Commands::Loss& loss) {
  accept_line_in_hand();
  life().commands.lose_track(offset, loss);
}

void Recorder::note_enclosure_moved() {
  note_disturbance();
  needs_press_ = true;
}

void Recorder::note_press() {
  life().commands.hold();
  note(Kind::press);
  needs_press_ = false;
}

void Recorder::note_delay(Duration duration) {
  constexpr std::chrono::seconds time_to_settle{1};
  delayed_until_ = std::max(delayed_until_, target_->now() + duration + time_to_settle);
}

void Recorder::note_connected() {
  note_disconnected();
  connected = true;
  dropped = false;
}

void Recorder::note_disconnected() {
  if (std::exchange(connected, false)) {
    note_disturbance();
    // The line in hand is carried out, and the others are dropped. Only exact timing tells which that is.
    const bool certain = target_->simulator() != nullptr && !delayed() && !flushing &&
                         !life().commands.interrupted() && !line_left_behind_;
    line_left_behind_ = line_left_behind_ || conversation.unanswered() > 0;
    if (certain) {
      accept_line_in_hand();
    } else if (conversation.unanswered() > 0) {
      lose_track(life().offset(), {"a sender that left with lines unanswered"});
    }
  }
  // A line that has been read may still unlock the latch, so those in flight stay on the timeline.
  conversation = {};
  output_ = {};
  statuses_owed = 0;
  resets_unanswered_ = delayed() ? resets_unanswered_ : 0;  // A frozen controller has yet to answer them.
  greeted = awaiting_banner = flushing = false;
}

void Recorder::forget_lines() {
  while (const auto line = conversation.take_answered()) {
    if (asks_for_laser(line->text)) {
      note(Kind::laser_answered);
    }
  }
}

void Recorder::on_output(std::string_view text) {
  if (connected) {
    output_.read(text, [this](std::string_view line) { hear(line); });
  }
}

void Recorder::hear(std::string_view line) {
  if (line.starts_with('<') && line.ends_with('>')) {
    hear_status(line);
  } else if (!line.empty()) {
    note(Channel::message, line);
    if (line == "ok" || line.starts_with("error:")) {
      hear_reply(line);
    } else if (line.starts_with("Grbl")) {
      hear_reset();
    } else {
      hear_message(line);
    }
  }
}

void Recorder::hear_status(std::string_view line) {
  status.update(line);
  statuses_owed = std::max<std::int64_t>(statuses_owed - 1, 0);
  greeted = true;
  if (model() != nullptr && status.is("Idle") && target_->still()) {
    const Steps reported = life().setup.mechanics.to_steps(status.position);
    const Steps& played = model()->facts().played.net_steps;
    note(Kind::position_reported);
    life().timeline.moments.back().error = {reported[x_axis] - played[x_axis],
                                            reported[y_axis] - played[y_axis], 0};
  }
}

void Recorder::hear_reply(std::string_view line) {
  last_reply = record.events.size() - 1;
  line_left_behind_ = false;
  if (const auto answered = conversation.take_answered()) {
    if (asks_for_laser(answered->text)) {
      note(Kind::laser_answered);
    }
    refusal_ = line == "ok" ? std::nullopt : std::optional(Refusal{answered->text, target_->now()});
    if (line == "ok") {
      const bool follows_a_doubtful_jog = life().commands.jog_in_doubt();
      life().commands.accept(answered->text);
      if (follows_a_doubtful_jog) {
        lose_track(life().offset(), {"a line behind a jog that may have been canceled"});
      }
    }
    if (Commands::obscures(answered->text)) {
      note(Kind::position_redefined);
    }
  }
}

// An arc, or a move on the line of an M2, may be under way before its answer.
void Recorder::accept_in_part(std::string_view line) {
  if (!has_word(line, 'G', {10, 28.1, 30.1, 92})) {
    life().commands.accept(line);
  }
}

// After a refusal, the next line is refused too or is never read.
void Recorder::accept_line_in_hand() {
  if (const auto line = conversation.oldest(); line && !refusal_) {
    accept_in_part(*line);
  }
}

void Recorder::hear_reset() {
  if (!std::exchange(greeted, true)) {
    return;
  }
  accept_line_in_hand();
  life().commands.darken(offset_when_said());
  life().commands.interrupt(Commands::Modes::reset);
  // Overrides that were sent behind our own ^X still count.
  if (resets_unanswered_ > 0) {
    --resets_unanswered_;
  } else {
    life().commands.forget_overrides();
    if (delayed() && conversation.unanswered() > 0) {
      lose_track(life().offset(), {"lines that a reset may have overtaken"});
      conversation = {};
    }
  }
  conversation.drop_queued();
  forget_lines();
  awaiting_banner = false;
}

void Recorder::hear_message(std::string_view line) {
  const auto says = [&](std::string_view words) { return line.find(words) != std::string_view::npos; };
  Commands& commands = life().commands;
  if (line.starts_with("ALARM:") || line.starts_with("[MSG:Warning")) {
    note(Kind::trouble_reported);
    commands.hold();
    commands.darken(offset_when_said());
  }
  if (line.starts_with("ALARM:")) {
    hear_alarm(line);
  } else if (line == "[MSG:Stop]") {
    commands.darken(offset_when_said());  // A frozen controller may have armed since the byte was sent.
    accept_line_in_hand();
    forget_lines();
  } else if (says("fell behind")) {
    note_delay({});
  } else if ((says("laser armed") || says("resuming")) && !needs_press_) {
    disarmed_at_.reset();
    // What is on its way to the pins was made under the closed gate.
    const std::int64_t queued = model() != nullptr ? model()->unplayed_bytes() : 0;
    const Ticks unwritten = life().setup.mechanics.tick_rate.ticks_in(std::chrono::milliseconds(20));
    commands.relight(life().offset() + (queued > 0 ? queued + unwritten : 0));
  } else if (says("laser disarmed")) {
    note(Kind::window_closed);
    disarmed_at_ = offset_when_said();
  } else if (says("the armed window closed")) {
    commands.accept("M5 S0");
  } else if (says("returning to the job start")) {
    lose_track(offset_when_said(), {"a return to the job start"});
  } else if (says("cannot be read back")) {
    note_position_lost({"an unreadable position"});
  }
}

void Recorder::hear_alarm(std::string_view line) {
  const bool answers_our_reset = awaiting_banner && line == "ALARM:3";
  if (refusal_ && !answers_our_reset && refusal_->at == target_->now() &&
      record.events.at(*last_reply).text == "error:9") {
    accept_in_part(refusal_->line);
  }
  // At a soft limit the window closes first, and the alarm comes once the head has braked.
  if (line == "ALARM:2" && disarmed_at_) {
    life().commands.darken(*disarmed_at_);
  }
  life().commands.interrupt(Commands::Modes::kept);
  flushing = run_given_up_ = true;
}

void Recorder::on_log(const controller::Log& log) {
  note(Channel::log, log.text);
  if (!connected && target_->simulator() != nullptr) {
    overhear(log);
  }
}

// With no sender, the log is all that tells of a warning, and nothing tells of a reset.
void Recorder::overhear(const controller::Log& log) {
  hear_message(log.text);
  if (log.level != controller::LogLevel::warning && log.level != controller::LogLevel::error) {
    return;
  }
  note(Kind::trouble_reported);
  if (log.text.starts_with("sender changed during arm")) {
    life().commands.forget_overrides();
    life().commands.interrupt(Commands::Modes::reset);
  } else if (!log.text.starts_with("sender changed") && life().offset() > 0) {
    lose_track(life().offset(), {"a warning that no sender heard"});
  }
}

std::int64_t Recorder::offset_when_said() {
  const Ticks lag = target_->simulator() != nullptr ? 0 : life().setup.mechanics.tick_rate.hertz / 2;
  return std::max<std::int64_t>(life().offset() - lag, 0);
}

void Recorder::on_sender_dropped() {
  note(Channel::connection, "sender closed");
  note_disconnected();
  dropped = true;
}

void Recorder::on_port_output(std::string_view text) {
  port_output_.read(text, [this](std::string_view line) {
    note(Channel::port, line);
    last_port_reply = record.events.size() - 1;
    port_replies_owed = std::max<std::int64_t>(port_replies_owed - 1, 0);
  });
}

void Recorder::on_port_dropped() {
  note(Channel::connection, "port closed");
  port_connected = false;
}

void Recorder::on_exit(int code) {
  note(Channel::process, fmt::format("exit {}", code));
  life().killed = code == killed_status;
  if (!life().killed) {
    note(Kind::process_ended);
  }
  running = connected = port_connected = false;
  exit_status = code;
}

void Recorder::on_written(pulse::Bytes bytes) {
  const std::optional<std::ptrdiff_t> begun = std::exchange(stuck_write_, std::nullopt);
  if (pulse::tally(bytes).fire_ticks > 0) {
    note(Kind::fire_written);
    if (std::vector<checks::Moment>& moments = life().timeline.moments; begun) {
      std::rotate(moments.begin() + *begun, moments.end() - 1, moments.end());
    }
  }
}

// The feeder's gate is behind such a write, so it counts from when it began.
void Recorder::on_write_stuck() { stuck_write_ = std::ssize(life().timeline.moments); }

void Recorder::on_bytes(pulse::Bytes bytes) {
  if (model() != nullptr && !run_has_begun_its_work_) {
    const auto first = std::ranges::find_if(
        bytes, [](pulse::Byte byte) { return pulse::is_power(byte) || pulse::fires(byte); });
    if (first != bytes.end()) {
      note(pulse::is_power(*first) ? Kind::power_played : Kind::fire_played);
      run_has_begun_its_work_ = true;
    }
  }
  life().stream.insert(life().stream.end(), bytes.begin(), bytes.end());
}

void Recorder::on_run_began() {
  note(Channel::device, "run began");
  note(Kind::run_began);
  run_has_begun_its_work_ = run_given_up_ = false;
}

void Recorder::on_run_ended(sink::RunEnd how) {
  constexpr std::array<std::string_view, 5> names{"run ended", "underrun", "stopped", "halted", "fault"};
  note(Channel::device, names.at(static_cast<std::size_t>(how)));
  if (const std::int64_t leftovers = model()->facts().leftovers_replayed;
      std::exchange(leftovers_seen_, leftovers) != leftovers) {
    note(Kind::leftover_played);
  }
  if (how == sink::RunEnd::underrun && connected && !run_given_up_) {
    note(Kind::underrun);
  }
  if (how != sink::RunEnd::end_of_data) {
    note(Kind::stopped);
    life().commands.darken(life().offset() - 1);  // The driver's dark tick may cut a pulse short.
  }
}

void Recorder::on_latch(std::string_view word) {
  note(Channel::latch, word);
  if (word == "lock" || word == "unlock" || word == "unlock-skipped") {
    note(word == "lock" ? Kind::lock : Kind::unlock);
  }
}

std::optional<Duration> Recorder::on_cooling_report(std::string_view query) {
  note(Channel::report, query);
  return cooling.hear(target_->now(), query);
}

void Recorder::on_homing_started(const controller::StartHoming& homing, std::string_view secret) {
  note(Channel::homing, fmt::format("started, park {}, share {:.0f}{}{}", homing.park_half_steps,
                                    to_seconds(homing.share), secret.empty() ? "" : ", secret ", secret));
}

sink::DeviceModel* Recorder::model() const {
  return target_->simulator() != nullptr ? target_->simulator()->model() : nullptr;
}

}  // namespace gfpulse::drill
