#pragma once

#include <optional>
#include <string_view>

#include "controller/machine/executor.hpp"
#include "controller/protocol/port.hpp"
#include "controller/protocol/system_command.hpp"

namespace gfpulse::machine {

// Serves the supervisor's requests on the controller port. The sender always goes first.
class PortService {
 public:
  PortService(Machine& machine, const protocol::Input& input, const Executor& executor)
      : machine_(machine), input_(input), executor_(executor) {}

  void on_bytes(std::string_view bytes);
  void on_client_gone();

  // The sender has begun a line, which ends the port's jog and its open envelope.
  void make_way();

  // Returns whether anything was done. A command waits unless it `may_act`.
  bool serve(bool may_act);
  Instant next_deadline() const { return command_.deadline(); }

  // The sender's lines wait while this holds.
  bool busy() const { return static_cast<bool>(command_); }

  // After a reset or an alarm.
  void abandon();

  bool keeps_senders_out() const { return keeps_senders_out_; }

 private:
  using Answer = std::optional<std::string_view>;  // Nothing if the request is answered elsewhere.

  Answer answer(const protocol::port::Refusal& wrong);
  Answer answer(const protocol::port::Jog& request);
  Answer answer(const protocol::port::SetCodes& request);
  Answer answer(const protocol::port::CodeResult& result);
  Answer answer(protocol::port::Verb verb);

  Answer refusal(bool state_allows) const;
  Answer start(Procedure command, bool state_allows);
  Answer start_unchecked(Procedure command);
  Answer open_envelope();
  Answer keep_senders_out();

  Procedure carry_out(protocol::SystemCommand command);
  Procedure set_tray(bool out);
  Procedure jog_for_panel(std::string words);
  Procedure apply_envelope();
  Procedure home_if_manual();

  void report_state();
  void reply(std::string_view text);
  void cancel_jog();

  bool jogging() const { return jogged_ && machine_.cycle.state() == State::jog; }
  bool idle() const { return machine_.cycle.state() == State::idle; }
  bool idle_or_alarm() const { return idle() || machine_.cycle.state() == State::alarm; }
  bool window_closed() const { return machine_.guard.phase() == safety::Phase::closed; }
  bool sender_active(Duration quiet_time) const;

  Machine& machine_;
  const protocol::Input& input_;
  const Executor& executor_;

  protocol::port::Reader reader_;
  Procedure command_;
  bool reply_owed_ = false;  // To the present client, which gets one for each request.
  bool jogged_ = false;      // The last jog was the port's.
  bool keeps_senders_out_ = false;
};

}  // namespace gfpulse::machine
