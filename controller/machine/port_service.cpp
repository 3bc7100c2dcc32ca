#include "controller/machine/port_service.hpp"

#include <fmt/core.h>

#include <utility>

#include "controller/machine/system_commands.hpp"
#include "controller/machine/tray.hpp"

namespace gfpulse::machine {
namespace {

// A sender that streams line by line is silent for a moment between any two.
constexpr Duration sender_quiet_time = std::chrono::milliseconds(300);
constexpr Duration quiet_time_before_keep_out = std::chrono::seconds(2);

std::string far_edges(const Frame& frame) {
  return fmt::format("X to {:.1f}, Y to {:.1f}", frame.far_edge_mm(x_axis), frame.far_edge_mm(y_axis));
}

}  // namespace

void PortService::on_bytes(std::string_view bytes) {
  if (!reader_.take(bytes)) {
    machine_.outbox.emit(controller::DropPort{});
    on_client_gone();
  }
}

void PortService::on_client_gone() {
  reader_ = {};
  reply_owed_ = false;
  cancel_jog();
  machine_.frame.close_envelope();
}

void PortService::make_way() {
  cancel_jog();
  if (machine_.frame.close_envelope()) {
    machine_.outbox.tell("Bed check envelope closed: a sender line");
  }
}

void PortService::cancel_jog() {
  if (jogging()) {
    machine_.cycle.flush();
  }
}

void PortService::abandon() {
  command_ = {};
  reply("error:aborted");
}

bool PortService::serve(bool may_act) {
  jogged_ = jogging();
  if (command_ && may_act && !machine_.cycle.stopping() && command_.can_go_on(machine_.now)) {
    machine_.sync_position();
    if (command_.go_on()) {
      const Error error = command_.take_result();
      reply(error == Error::none ? "ok" : fmt::format("error:{}", gcode::number(error)));
    }
    return true;
  }
  const std::optional<protocol::port::Request> request = reply_owed_ ? std::nullopt : reader_.next_request();
  if (!request) {
    return false;
  }
  reply_owed_ = true;
  if (const Answer text = std::visit([this](const auto& chosen) { return answer(chosen); }, *request)) {
    reply(*text);
  }
  return true;
}

void PortService::reply(std::string_view text) {
  if (std::exchange(reply_owed_, false)) {
    machine_.outbox.emit(controller::PortReply{fmt::format("{}{}", text, text.ends_with('\n') ? "" : "\n")});
  }
}

bool PortService::sender_active(Duration quiet_time) const {
  const std::optional<Instant>& last_line_at = machine_.sender.last_line_at;
  return input_.holds_text() || executor_.busy() ||
         (last_line_at && machine_.now < *last_line_at + quiet_time);
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): one of an overload set
PortService::Answer PortService::answer(const protocol::port::Refusal& wrong) { return wrong.reply; }

PortService::Answer PortService::answer(const protocol::port::Jog& request) {
  if (machine_.motors_released) {
    return "busy:released";
  }
  const bool state_allows = idle() || (jogging() && !machine_.cycle.flushing());
  if (state_allows && !machine_.package.wait && !window_closed()) {
    return "busy:armed";
  }
  return start(jog_for_panel(request.words), state_allows);
}

PortService::Answer PortService::answer(const protocol::port::SetCodes& request) {
  machine_.interpreter.set_package_codes(request.codes);
  return "ok";
}

PortService::Answer PortService::answer(const protocol::port::CodeResult& result) {
  PackageCall& call = machine_.package;
  if (!call.wait || call.wait->sequence != result.sequence || call.result) {
    return "error:stale";
  }
  call.result = result;
  return "ok";
}

PortService::Answer PortService::answer(protocol::port::Verb verb) {
  using enum protocol::port::Verb;
  switch (verb) {
    case state:
      report_state();
      return std::nullopt;
    case cancel:
      cancel_jog();
      return "ok";
    case release:
      return start(carry_out(protocol::ReleaseMotors{}), idle_or_alarm());
    case energize:
      return start(carry_out(protocol::EnergizeMotors{}), idle_or_alarm());
    case home:
      return start_unchecked(home_if_manual());
    case tray_in:
    case tray_out:
      return start(set_tray(verb == tray_out), idle());
    case envelope_open:
      return open_envelope();
    case envelope_apply:
      if (!machine_.frame.homed()) {
        return "error:homed";
      }
      return idle() && window_closed() ? start_unchecked(apply_envelope()) : "busy:state";
    case sender_out:
      return keep_senders_out();
    case sender_in:
      keeps_senders_out_ = false;
      break;
  }
  return "ok";
}

PortService::Answer PortService::refusal(bool state_allows) const {
  if (machine_.package.wait) {
    return "busy:mcode";
  }
  if (!state_allows) {
    return "busy:state";
  }
  return sender_active(sender_quiet_time) ? Answer("busy:sender") : std::nullopt;
}

PortService::Answer PortService::start(Procedure command, bool state_allows) {
  const Answer refused = refusal(state_allows);
  return refused ? refused : start_unchecked(std::move(command));
}

// A command outlives the client that gave it.
PortService::Answer PortService::start_unchecked(Procedure command) {
  if (command_) {
    return "busy:state";
  }
  command_ = std::move(command);
  return std::nullopt;
}

// Unlike `run_system_command`, it looks at the machine only once it is started.
Procedure PortService::carry_out(protocol::SystemCommand command) {
  const Error error = co_await run_system_command(machine_, command);
  co_return error;
}

Procedure PortService::jog_for_panel(std::string words) {
  const bool chained = jogging();
  const protocol::SystemCommand command = protocol::parse_system_command("$J=" + words);
  const Error error = co_await run_system_command(machine_, command);
  jogged_ = machine_.cycle.state() == State::jog;
  if (jogged_ && !chained) {
    machine_.outbox.tell("Panel jog");
  }
  // The client may have left, or the sender spoken, while the jog waited to be queued.
  if (!reply_owed_ || input_.holds_text()) {
    cancel_jog();
  }
  co_return error;
}

Procedure PortService::home_if_manual() {
  co_await machine_.config_read();
  const bool manual = machine_.files.config().homing_mode == config::HomingMode::manual;
  if (const Answer refused = manual ? refusal(idle_or_alarm()) : "error:mode") {
    reply(*refused);
    co_return Error::none;
  }
  const protocol::SystemCommand command = protocol::Home{};
  const Error error = co_await run_system_command(machine_, command);
  co_return error;
}

Procedure PortService::set_tray(bool out) {
  const Error error = co_await switch_tray(machine_, out);
  if (error != Error::none) {
    reply("error:saved");
  }
  co_return error;
}

PortService::Answer PortService::open_envelope() {
  if (const Answer refused = refusal(true)) {
    return refused;
  }
  if (!machine_.frame.homed()) {
    return "error:homed";
  }
  if (!idle() || !window_closed()) {
    return "busy:state";
  }
  machine_.frame.open_envelope();
  machine_.outbox.warn(
      fmt::format("Envelope open for the bed check: {}; jog carefully", far_edges(machine_.frame)));
  return "ok";
}

Procedure PortService::apply_envelope() {
  co_await machine_.config_read();
  if (!machine_.frame.homed()) {
    reply("error:homed");
    co_return Error::none;
  }
  machine_.frame.apply_envelope();
  machine_.outbox.inform(fmt::format("Envelope: {}", far_edges(machine_.frame)));
  co_return Error::none;
}

PortService::Answer PortService::keep_senders_out() {
  if (!idle() || !machine_.cycle.producer().played() || machine_.package.wait || !window_closed() ||
      machine_.frame.envelope_open()) {
    return "busy:state";
  }
  if (sender_active(quiet_time_before_keep_out)) {
    return "busy:sender";
  }
  keeps_senders_out_ = true;
  return "ok";
}

void PortService::report_state() {
  reply(protocol::port_state_line({.state = machine_.cycle.state(),
                                   .sender = machine_.sender.connected,
                                   .port_jog = jogging(),
                                   .released = machine_.motors_released,
                                   .position = machine_.cycle.produced_position_mm(),
                                   .homed_x = machine_.frame.referenced(x_axis),
                                   .homed_y = machine_.frame.referenced(y_axis),
                                   .envelope_open = machine_.frame.envelope_open(),
                                   .wait = machine_.package.wait,
                                   .sender_out = keeps_senders_out_,
                                   .tray_out = machine_.frame.tray_out()}));
}

}  // namespace gfpulse::machine
