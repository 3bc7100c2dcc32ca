#pragma once

#include <string>
#include <string_view>

#include "bench/drill/language/abilities.hpp"
#include "bench/drill/language/arguments.hpp"

// A phrase is a step or a condition: a form, and the function that gives it its meaning.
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

}  // namespace gfpulse::drill
