#pragma once

#include <string>

#include "controller/machine/machine.hpp"

// Dark moves that are no part of a job.
namespace gfpulse::machine {

// What follows `$J=`. Ends once the move is queued.
Procedure jog(Machine& machine, std::string words);

// Jogs to `target` as fast as both X and Y may go, and ends when the head is still: there, unless the jog was
// canceled or a hold came before it.
Procedure travel_to(Machine& machine, Steps target);

// After the lid has canceled a job.
Procedure return_to(Machine& machine, Steps job_start);

}  // namespace gfpulse::machine
