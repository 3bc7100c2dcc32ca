#pragma once

#include "bench/drill/session/session.hpp"

// How a session gets its controller and gives it up. A process of the bench's own is started and ended. One
// that runs already is taken over where its head stands, and handed back there.
namespace gfpulse::drill {

// Connects a sender too.
void start_controller(Session& session);

void signal_controller(Session& session, Signal signal);
void await_exit(Session& session);

// Leaves the target as a drill should.
void finish_controller(Session& session);

// After a Halt: stops whatever still moves, and never throws one.
void abandon_controller(Session& session);

}  // namespace gfpulse::drill
