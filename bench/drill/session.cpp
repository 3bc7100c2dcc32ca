#include "bench/drill/session.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "bench/drill/variables.hpp"

namespace gfpulse::drill {
namespace {

constexpr std::chrono::milliseconds status_period{10};

// A controller may answer a move and say Idle once more before it starts.
constexpr std::chrono::milliseconds shortest_rest{150};

constexpr std::chrono::seconds exit_patience{3};

// In rounds of a target that has to look at its files.
constexpr std::int64_t timeline_blur = 10;

}  // namespace

Session::Session(const Drill& drill, const TargetKind& kind)
    : drill_(drill), abilities_(kind.abilities), target_(kind.make(recorder_, drill)) {
  recorder_.attach(*target_);
  if ((drill.needs & can::switches) != 0) {
    target_->write_file(controller::File::switches, std::to_string(switches_));
  }
}

void Session::serve() {
  if (const auto verdict = recorder_.cooling.publish(now())) {
    target_->write_file(controller::File::verdict, verdict);
  }
  while (recorder_.connected) {
    while (const auto line = recorder_.conversation.admit()) {
      recorder_.note_line_sent(*line);
    }
    const std::string output = recorder_.conversation.take_output();
    if (output.empty()) {
      break;
    }
    send_bytes(output);
  }
}

void Session::pass(Instant limit) {
  serve();
  target_->pass(std::min(limit, recorder_.cooling.next_deadline()));
  if (recorder_.exit_status && !exit_awaited_ && !drill_.allows_exit) {
    throw Halt("crash", fmt::format("the controller ended unasked, with status {}", *recorder_.exit_status));
  }
  if (recorder_.record.stream_bytes() > most_stream_bytes) {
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
  overall_ = statement.overall;
  resting_since_ = never;
  for (const Instant end = now() + statement.time;;) {
    polling_ = false;
    const bool last_look = now() >= end;
    Observation observation = statement.condition->test(*this, statement.arguments);
    if (observation.holds != statement.throughout || last_look) {
      return observation;
    }
    polling_ ? sleep(std::min<Duration>(status_period, end - now())) : pass(end);
  }
}

void Session::start() {
  if (recorder_.running) {
    throw Halt("precondition", "the controller is running already");
  }
  const std::string config = target_->read_file(controller::File::config).value_or("");
  checks::Setup setup = checks::Setup::of(config::parse_config(config).config);
  setup.mechanics.tick_rate = launch_for(variables).tick_rate.value_or(setup.mechanics.tick_rate);
  const bool simulated = target_->simulator() != nullptr;
  recorder_.begin_life(setup, {.sees_latch = able(can::latch_log),
                               .sees_device = simulated && target_->simulator()->model() != nullptr,
                               .has_button = (drill_.needs & can::switches) != 0,
                               .blur = simulated ? 0 : timeline_blur});
  trace_ = {};
  exit_awaited_ = false;
  serve();
  recorder_.note(Channel::process, "started");
  target_->start(variables);
  try {
    connect();
  } catch (const Halt&) {
    if (recorder_.running || !drill_.allows_exit) {
      throw;
    }
  }
  recorder_.life().setup.start_mm = recorder_.status.position;
  if (!able(can::process)) {
    take_over_machine();
  }
}

// A drill's X0 Y0 is where the head stands, so that no drill sends a real head across the bed.
void Session::take_over_machine() {
  static const std::array<std::string, 1> prologue{"G21 G90 G92 X0 Y0"};
  if (!recorder_.status.is("Idle")) {
    throw Halt("precondition", fmt::format("the machine is in {}, not Idle", recorder_.status.state));
  }
  origin_ = {recorder_.status.position[x_axis], recorder_.status.position[y_axis], 0};
  send_lines(prologue);
  await([&] { return recorder_.conversation.unanswered() == 0; }, target_->patience(), "the answer to G92");
}

void Session::hand_back_machine() {
  static const std::array<std::string, 4> epilogue{"$X", "M5", "G21 G90 G0 X0 Y0", "G92.1"};
  send_bytes("\x18");
  send_lines(epilogue);
  await([&] { return recorder_.conversation.unanswered() == 0 && at_rest().holds; }, Conversation::patience,
        "the head to return");
}

void Session::signal(Signal signal) {
  if (recorder_.running) {
    recorder_.note_disturbance();
    recorder_.accept_line_in_hand();
    recorder_.life().commands.interrupt(Commands::Modes::reset);
    exit_awaited_ = true;
    target_->signal(signal);
  }
}

void Session::await_exit() {
  await([&] { return !recorder_.running && target_->still(); }, target_->patience(),
        "the controller to exit");
}

void Session::finish() {
  if (!recorder_.running) {
    await_exit();
    return;
  }
  if (!able(can::process)) {
    if (!recorder_.connected) {
      connect();
    }
    hand_back_machine();
    return;
  }
  if (recorder_.connected && status().is("Idle") && recorder_.conversation.unanswered() == 0 &&
      target_->still()) {
    exit_awaited_ = true;  // Nothing is cut short, so the job rules may ask for all of the job.
    target_->signal(Signal::term);
  } else {
    signal(Signal::term);
  }
  await_exit();
  if (recorder_.exit_status != 0) {
    throw Halt("crash",
               fmt::format("on SIGTERM the controller ended with status {}", *recorder_.exit_status));
  }
}

void Session::abandon() {
  if (recorder_.record.lives.empty()) {
    return;
  }
  Life& life = recorder_.life();
  recorder_.lose_track(life.offset(), {"the drill's early end", true});
  try {
    if (able(can::process)) {
      signal(Signal::term);
      await([&] { return !recorder_.running; }, std::min<Duration>(target_->patience(), exit_patience), "");
    } else if (recorder_.connected) {
      send_bytes("\x18");
    }
  } catch (const std::exception&) {
    life.killed = true;  // The target kills it as it goes.
  }
  life.killed = life.killed || !able(can::process) || recorder_.exit_status > 128;
}

void Session::write_file(controller::File file, const std::optional<std::string>& text) {
  if (file == controller::File::verdict || file == controller::File::switches) {
    recorder_.note_disturbance();
    recorder_.note(checks::Moment::Kind::resume_asked);
  } else if (file == controller::File::config && recorder_.running) {
    recorder_.lose_track(recorder_.life().offset(), {"a change of the configuration", true});
  }
  target_->write_file(file, text);
}

// Any event first brings the simulated controller up to its instant, and this sender is to hear what that
// answers.
void Session::hear_sender_out() {
  if (recorder_.connected && target_->simulator() != nullptr) {
    target_->send(Link::sender, "");
  }
}

void Session::connect() {
  if (!recorder_.running) {
    throw Halt("crash", "the controller is not running");
  }
  hear_sender_out();
  recorder_.note_connected();
  target_->connect(Link::sender);
  status();  // A banner that comes after this answer means a reset.
}

void Session::disconnect() {
  hear_sender_out();
  recorder_.note_disconnected();
  target_->disconnect(Link::sender);
}

// After a reset, a stop, an alarm or a jog cancel: waits until it is certain which lines were dropped, and
// where the dropped moves ended.
void Session::let_dust_settle() {
  Commands& commands = recorder_.life().commands;
  if (commands.jog_in_doubt() && recorder_.conversation.unanswered() > 0) {
    recorder_.lose_track(recorder_.life().offset(), {"a line behind a jog that may have been canceled"});
  }
  if (!recorder_.flushing && !commands.interrupted()) {
    return;
  }
  await([&] { return !recorder_.awaiting_banner; }, target_->patience(), "the banner after a reset");
  const Instant end = now() + target_->patience();
  while (!(status().is_standing() && target_->still()) && now() < end) {
    sleep(status_period);
  }
  if (std::exchange(recorder_.flushing, false)) {
    recorder_.conversation.drop_queued();
    recorder_.forget_lines();
  }
  const config::Mechanics& mechanics = recorder_.life().setup.mechanics;
  commands.settle(recorder_.life().offset(), mechanics.to_mm(mechanics.to_steps(recorder_.status.position)));
}

void Session::require_sender() {
  if (recorder_.connected) {
    return;
  }
  if (!recorder_.dropped) {
    throw Halt("precondition", "no sender is connected");
  }
  // The socket of a dying process closes before its end can be seen.
  sleep(shortest_rest);
  throw Halt("crash", "the controller closed the connection");
}

void Session::send_lines(std::span<const std::string> lines) {
  require_sender();
  let_dust_settle();
  for (const std::string& line : lines) {
    recorder_.conversation.queue(line);
  }
  resting_since_ = never;
  serve();
}

void Session::send_bytes(std::string_view bytes) {
  require_sender();
  recorder_.note_sent(bytes);
  target_->send(Link::sender, bytes);
}

const Status& Session::status() {
  pace_polling();
  ++recorder_.statuses_owed;
  send_bytes("?");
  await([&] { return recorder_.statuses_owed == 0; }, target_->patience(), "an answer to `?`");
  require_sender();
  return recorder_.status;
}

Point Session::position() {
  const Point& reported = status().position;
  return {reported[x_axis] - origin_[x_axis], reported[y_axis] - origin_[y_axis], reported[z_axis]};
}

Observation Session::at_rest() {
  const bool answered = recorder_.conversation.unanswered() == 0 || recorder_.flushing;
  const Status& latest = status();
  const bool standing = latest.is_standing() && (answered || !(latest.is("Idle") || latest.is("Check")));
  if (!standing || std::exchange(resting_at_, latest.position) != latest.position) {
    resting_since_ = never;
  }
  resting_since_ = standing ? std::min(resting_since_, now()) : never;
  const bool rested =
      standing && (target_->simulator() != nullptr || now() - resting_since_ >= shortest_rest);
  return {rested && target_->still() && !recorder_.awaiting_banner,
          fmt::format("{} with {} lines unanswered", latest.text, recorder_.conversation.unanswered())};
}

void Session::connect_port() {
  if (std::exchange(recorder_.port_connected, true)) {
    target_->disconnect(Link::port);
  }
  recorder_.port_replies_owed = 0;
  target_->connect(Link::port);
}

void Session::send_port(std::string_view bytes) {
  if (!recorder_.port_connected) {
    connect_port();
  }
  recorder_.port_replies_owed += std::ranges::count(bytes, '\n');
  target_->send(Link::port, bytes);
}

void Session::move_switch(int bit, bool set, std::string_view instruction) {
  switches_ = set ? switches_ | bit : switches_ & ~bit;
  if (bit != sim::button_down_bit) {
    recorder_.note_enclosure_moved();
  } else if (set && recorder_.running) {
    recorder_.note_press();
  }
  if (!target_->ask_operator(instruction)) {
    target_->write_file(controller::File::switches, std::to_string(switches_));
  }
}

void Session::begin_section(const std::string& name) {
  Section section{name, recorder_.record.events.size(), recorder_.record.lives.size()};
  if (recorder_.running) {
    trace_.catch_up(recorder_.life().stream);
    section.life -= 1;
    section.first_byte = recorder_.life().stream.size();
    section.first_stand = trace_.cut();
  }
  sections_.push_back(section);
}

std::span<Event> Session::events() {
  return std::span(recorder_.record.events).subspan(overall_ ? 0 : sections_.back().first_event);
}

Session::Section Session::section_in_view() const {
  const Section& section = sections_.back();
  const std::size_t lives = recorder_.record.lives.size();
  if (section.life >= lives && !overall_) {
    throw Halt("precondition", "no controller has run in this section");
  }
  return overall_ || section.life + 1 < lives ? Section{} : section;
}

View Session::view() {
  trace_.catch_up(recorder_.life().stream);
  return {recorder_.life().setup, trace_.stands().subspan(section_in_view().first_stand)};
}

pulse::Bytes Session::section_bytes() {
  return pulse::Bytes(recorder_.life().stream).subspan(section_in_view().first_byte);
}

pulse::Bytes Session::stream_of_section(const std::string& name) const {
  const auto section = std::ranges::find(sections_, name, &Section::name);
  if (sections_.end() - section < 2 || section->life >= recorder_.record.lives.size()) {
    throw Halt("precondition", fmt::format("no earlier section `{}` has a stream", name));
  }
  const pulse::Bytes stream = recorder_.record.lives[section->life].stream;
  const Section& next = *(section + 1);
  return stream.first(next.life == section->life ? next.first_byte : stream.size())
      .subspan(section->first_byte);
}

}  // namespace gfpulse::drill
