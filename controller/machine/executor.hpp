#pragma once

#include <optional>
#include <vector>

#include "controller/gcode/chords.hpp"
#include "controller/machine/machine.hpp"
#include "controller/protocol/input.hpp"

namespace gfpulse::machine {

// Takes the sender's lines one at a time, carries each out, and answers it.
class Executor {
 public:
  Executor(Machine& machine, protocol::Input& input) : machine_(machine), input_(input) {}

  // Goes on until something has to be waited for. Returns whether anything was done beyond adding moves to
  // those under way, since the rest of the controller must then take a look.
  bool run();
  Instant next_deadline() const { return procedure_.deadline(); }

  // A line that is not empty is being carried out.
  bool busy() const { return in_line_; }

  // Has the lines wait for a procedure that none of them asked for.
  void interpose(Procedure procedure) { procedure_ = std::move(procedure); }

  // Stops the jog under way. The jogs that have arrived and are not yet read will be answered and not run: a
  // short tap on a jog key can bring the line and its cancel in one packet.
  void cancel_jogs();

  // `!`. It cancels jogs, and a head that is already stopping cannot be held: the hold then waits for the
  // G-code that has arrived behind it, if any.
  void hold();

  // Drops the line in hand without an answer.
  void abandon();
  // Answers it `locked_out`, for an alarm that the sender did not ask for and may be waiting through.
  void refuse_line() { finish_line(Error::locked_out); }
  void forget_error() { held_error_ = Error::none; }

 private:
  bool start_line();
  void start_gcode(std::string_view line);
  Error read_gcode(std::string_view line);
  void finish_procedure();
  void finish_line(Error error);

  // Each returns whether the action is taken care of.
  bool start(const gcode::Move& move);
  bool start(const gcode::Arc& arc);
  bool start(const gcode::SetLaser& set);
  template <class Action>
  bool start(const Action& action);
  void echo_in_check_mode();

  Machine& machine_;
  protocol::Input& input_;

  bool in_line_ = false;
  std::int64_t line_sender_ = 0;  // Its generation: the answer is for no other.
  Error held_error_ = Error::none;

  std::vector<gcode::Action> actions_;
  std::size_t next_action_ = 0;
  std::optional<gcode::Chords> chords_;
  Procedure procedure_;
  bool setting_laser_ = false;
  bool hold_owed_ = false;  // To the input's marked lines.
  bool eventful_ = false;
};

}  // namespace gfpulse::machine
