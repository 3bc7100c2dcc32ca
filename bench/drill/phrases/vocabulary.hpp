#pragma once

#include <span>
#include <vector>

#include "bench/drill/language/phrase.hpp"

// The drill language is these tables. A new phrase is one function, one row, and a row in docs/drills.md.
// A line means the first row that it fits.
namespace gfpulse::drill {

std::span<const Step> sender_steps();
std::span<const Step> machine_steps();

std::span<const Condition> status_conditions();
std::span<const Condition> event_conditions();
std::span<const Condition> ground_conditions();
std::span<const Condition> stream_conditions();

// All the tables above, in the order in which they are tried.
std::vector<const Step*> all_steps();
std::vector<const Condition*> all_conditions();

// For the conditions that end in a range.
Observation measured(double value, Range range);

}  // namespace gfpulse::drill
