#pragma once

#include "controller/machine/machine.hpp"

// What is still known of the position after the device has stopped short of the plan.
namespace gfpulse::machine {

// Takes the position from the device's counters, if they can be trusted.
void read_position_back(Machine& machine, const feeder::Settled& settled);

// Drops every reference, and says so.
void lose_position(Machine& machine);

// After an unarmed producer fell `behind`. The axes that were moving have stopped dead, which can cost steps
// that no counter shows.
void restart_late_move(Machine& machine, Duration behind);

}  // namespace gfpulse::machine
