#pragma once

#include <span>
#include <string>
#include <string_view>

#include "bench/drill/abilities.hpp"
#include "bench/drill/arguments.hpp"

// The drill language is these tables. A new phrase is one function, one row, and a row in docs/drills.md.
// A line means the first row that it fits.
namespace gfpulse::drill {

class Session;

struct Step {
  enum class Kind {
    live,     // Starts the controller first, unless the drill has done so before.
    staging,  // May come before the controller starts.
  };

  std::string_view form;
  void (*perform)(Session&, const Arguments&);
  Abilities needs = 0;
  Kind kind = Kind::live;
};

struct Observation {
  bool holds;
  std::string seen;  // What was found, for the report.
};

// What follows `wait` or `expect`.
struct Condition {
  enum class Kind {
    plain,
    taking,    // Uses up the event that satisfies it, so it cannot hold `for` a time.
    darkness,  // A controller that never fires satisfies it, so the drill must also show `light`.
    light,
    dose,  // `light` if its last argument, a range, leaves out zero, and otherwise `darkness`.
  };

  std::string_view form;
  Observation (*test)(Session&, const Arguments&);
  Abilities needs = 0;
  Kind kind = Kind::plain;
};

std::span<const Step> sender_steps();
std::span<const Step> machine_steps();

std::span<const Condition> status_conditions();
std::span<const Condition> event_conditions();
std::span<const Condition> ground_conditions();
std::span<const Condition> stream_conditions();

// All the tables above, in the order in which they are tried.
std::vector<const Step*> all_steps();
std::vector<const Condition*> all_conditions();

Observation measured(double value, Range range);

}  // namespace gfpulse::drill
