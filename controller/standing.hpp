#pragma once

#include "controller/protocol/machine_state.hpp"
#include "controller/safety/phases.hpp"

namespace gfpulse::controller {

// Where the controller's two state machines stand, for whoever measures what a test has reached.
struct Standing {
  protocol::MachineState state = protocol::MachineState::idle;
  safety::Phase phase = safety::Phase::closed;
  safety::PhaseChanges changes;  // All so far, since the window can pass through several phases in one call.

  bool operator==(const Standing&) const = default;
};

}  // namespace gfpulse::controller
