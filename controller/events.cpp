// What each event from outside means.
#include "controller/core.hpp"
#include "controller/protocol/replies.hpp"

namespace gfpulse::controller {

using machine::State;

void Core::on(const SenderConnected& event) {
  machine::Sender& sender = machine_.sender;
  // Displacing a sender is a disconnect and a connect.
  sender = {.connected = true,
            .loopback = event.loopback,
            .peer = event.peer,
            .generation = sender.generation + (sender.connected ? 1 : 0),
            .connected_at = machine_.now};
  machine_.outbox.set_sender_present(true);
  machine_.outbox.send(protocol::banner);
  for (const std::string& warning : std::exchange(machine_.store.warnings, {})) {
    machine_.outbox.send(protocol::warning(warning));
  }
  change_sender();
}

void Core::on(const SenderGone& /*event*/) {
  if (machine_.sender.connected) {
    machine_.sender = {.generation = machine_.sender.generation};
    machine_.outbox.set_sender_present(false);
    change_sender();
  }
}

void Core::change_sender() {
  ++machine_.sender.generation;
  input_.begin_connection();
  executor_.forget_error();
  reporter_.restart();
  machine_.guard.on_sender_change(machine_.now);
}

void Core::drop_sender() {
  machine_.outbox.emit(DropSender{});
  on(SenderGone{});
}

// All that has arrived is taken in before a line is read, so a sender that floods overruns the buffer
// whatever the timing. Realtime commands act in their order, each on the outcome of the last.
void Core::on(const SenderBytes& event) {
  bool overran = false;
  for (std::string_view bytes = event.bytes;
       !bytes.empty() && machine_.sender.connected && !recovery_.terminating();) {
    const std::size_t room = input_.room();
    const std::optional<protocol::Realtime> command = input_.take(bytes);
    if (input_.room() != room && input_.holds_text()) {
      machine_.sender.last_line_at = machine_.now;
      port_.make_way();
    }
    if (command) {
      act_on(*command);
      machine_.guard.supervise(machine_.now);
      overran = command == protocol::Realtime::overrun || (overran && command != protocol::Realtime::reset);
    }
  }
  // The rest of a flood is part of the aborted job, and a `$X` in it must not let that job go on.
  while (overran && input_.next_line()) {
  }
}

void Core::act_on(protocol::Realtime command) {
  using enum protocol::Realtime;
  switch (command) {
    case status:
    case full_status:
      reporter_.ask_status(command == full_status);
      break;
    case parser_state:
      reporter_.report_parser_state();
      break;
    case cycle_start:
      machine_.guard.resume(machine_.now);
      break;
    case feed_hold:
      executor_.hold();
      break;
    case reset:
      recovery_.reset();
      break;
    case stop:
      recovery_.stop();
      break;
    case jog_cancel:
      executor_.cancel_jogs();
      break;
    case toggle_optional_stop:
      machine_.optional_stop = !machine_.optional_stop;
      break;
    case toggle_single_block:
      machine_.single_block = !machine_.single_block;
      break;
    case toggle_flood:
      flip_flood();
      break;
    case quit:
      recovery_.terminate();
      break;
    case overrun:
      machine_.outbox.warn("RX overrun: the sender ignored flow control (Bf:); job aborted");
      recovery_.reset(motion::Alarm::aborted);
      break;
    case http_request:
      machine_.outbox.log(LogLevel::warning, "closed a connection that opened with an HTTP request");
      drop_sender();
      break;
    default:
      machine_.knobs.turn(command);
      machine_.apply_knobs();
  }
}

void Core::flip_flood() {
  const State state = machine_.cycle.state();
  if (state == State::idle || state == State::run || state == State::hold) {
    machine_.guard.set_flood(!machine_.guard.flood());
    machine_.interpreter.set_flood(machine_.guard.flood());
  }
}

void Core::on(const FileRead& event) {
  machine_.files.on_read(event);
  machine_.guard.on_read(machine_.now, event);
}

void Core::on(const HomingEnded& event) {
  machine_.camera_home.command_running = false;
  machine_.camera_home.succeeded = event.succeeded;
}

void Core::on(const feeder::Report& report) {
  std::visit([this](const auto& chosen) { on_report(chosen); }, report);
}

void Core::on_report(const feeder::Emission& /*report*/) {
  machine_.guard.refuse(machine_.now, "uncommanded laser emission sensed - latch relocked");
}

void Core::on_report(const feeder::PositionDoubted& /*report*/) {
  machine_.frame.drop_all();
  machine_.outbox.warn("the device had underrun before this move - home before the coordinates are trusted");
}

}  // namespace gfpulse::controller
