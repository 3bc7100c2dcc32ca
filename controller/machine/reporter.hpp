#pragma once

#include <optional>

#include "controller/machine/machine.hpp"
#include "controller/protocol/input.hpp"
#include "controller/protocol/status.hpp"

namespace gfpulse::machine {

// Says how the machine stands: to the sender when it asks, and to the supervisor through two files.
class Reporter {
 public:
  Reporter(Machine& machine, const protocol::Input& input) : machine_(machine), input_(input) {}

  void ask_status(bool full);
  void report_parser_state();
  void restart() { status_.restart(); }

  void advance();
  Instant next_deadline() const;

 private:
  void send_status(bool full);
  int substate() const;
  void publish();
  protocol::StateReport state_report() const;

  Machine& machine_;
  const protocol::Input& input_;
  protocol::StatusReporter status_;

  // A status that waits for the stop to end, so that its position is the true one.
  Instant status_due_ = never;
  bool status_full_ = false;

  protocol::StateReport published_;
  std::optional<Instant> published_at_;
  Instant next_look_{};
  bool unseen_changes_ = true;
  std::int64_t published_revision_ = -1;
  double published_floor_ = 0;
};

}  // namespace gfpulse::machine
