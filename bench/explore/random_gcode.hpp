#pragma once

#include <string>

#include "bench/explore/dice.hpp"

// Random G-code, as the lines of a `send`. All moves are relative, so they suit any place and any past.
namespace gfpulse::explore {

// One that takes a second or so, and begins with M3 or M4. With a lens, Z moves too.
std::string random_job(Dice& dice, bool has_lens);

// A piece of a job, which takes the laser as it finds it.
std::string random_piece(Dice& dice, bool has_lens);

// The words after `$J=`.
std::string random_jog(Dice& dice);

}  // namespace gfpulse::explore
