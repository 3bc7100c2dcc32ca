#pragma once

#include <span>
#include <string>

#include "bench/explore/dice.hpp"

namespace gfpulse::explore {

// What the actions of one scenario share.
struct Context {
  Dice dice;
  bool has_switches = false;
  bool has_lens = false;
  bool homes = false;
  bool supervised = false;

  // Whether something may delay the lock, so that no action can expect it in time.
  bool lock_may_be_late = false;
  int sections = 0;
};

// One way to disturb a job.
struct Disturbance {
  enum class Trait { none, moves_a_switch, delays_the_lock, homes };

  std::string (*action)(Context&);  // Gives lines of a drill.
  int one_in;                       // One scenario in so many has it in its mix.
  Trait trait = Trait::none;
};

std::span<const Disturbance> disturbances();

// A `wait` of any length from a microsecond up, and often near one at which the controller changes its
// course.
std::string random_wait(Dice& dice);

}  // namespace gfpulse::explore
