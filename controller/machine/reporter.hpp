#pragma once

#include "controller/machine/machine.hpp"
#include "controller/protocol/input.hpp"
#include "controller/protocol/status.hpp"

namespace gfpulse::machine {

// Tells the sender how the machine stands, when it asks.
class Reporter {
 public:
  Reporter(Machine& machine, const protocol::Input& input) : machine_(machine), input_(input) {}

  void ask_status(bool full);
  void report_parser_state();
  void restart() { status_.restart(); }

  void advance();
  Instant next_deadline() const { return status_due_; }

 private:
  void send_status(bool full);
  int substate() const;

  Machine& machine_;
  const protocol::Input& input_;
  protocol::StatusReporter status_;

  // A status that waits for the stop to end, so that its position is the true one.
  Instant status_due_ = never;
  bool status_full_ = false;
};

}  // namespace gfpulse::machine
