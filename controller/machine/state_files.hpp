#pragma once

#include <cstdint>
#include <optional>

#include "controller/machine/machine.hpp"

namespace gfpulse::machine {

// Keeps grbl.state and grbl.settings current for the supervisor, if there is one.
class StateFiles {
 public:
  explicit StateFiles(Machine& machine) : machine_(machine) {}

  void advance();
  Instant next_deadline() const;

 private:
  void publish_settings();
  void publish_state();
  protocol::StateReport state_report() const;

  Machine& machine_;

  std::int64_t published_revision_ = -1;
  double published_floor_ = 0;

  protocol::StateReport published_;
  std::optional<Instant> published_at_;
  Instant next_look_{};
  bool unseen_changes_ = true;
};

}  // namespace gfpulse::machine
