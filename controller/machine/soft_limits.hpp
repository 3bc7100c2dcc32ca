#pragma once

#include <vector>

#include "controller/machine/machine.hpp"

// A whole line is judged before any of it is planned, so that a refused line ships no step.
namespace gfpulse::machine {

bool within_soft_limits(const Machine& machine, const Point& target);
bool within_soft_limits(const Machine& machine, const std::vector<gcode::Action>& actions);

// For a job's move past a limit: stops dark, and ends in the alarm without an answer.
Procedure refuse_travel(Machine& machine);

}  // namespace gfpulse::machine
