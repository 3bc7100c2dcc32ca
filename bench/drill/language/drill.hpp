#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "bench/drill/language/phrase.hpp"
#include "sink/model/device_model.hpp"

namespace gfpulse::drill {

// A step, a `wait` for a condition, or an `expect`.
struct Statement {
  std::int64_t line;
  std::string text;
  Arguments arguments;
  Abilities needs = 0;

  const Step* step = nullptr;
  const Condition* condition = nullptr;

  // For a condition.
  Duration time{};
  bool throughout = false;  // It must hold `for` that time, and not just come true `within` it.
  bool overall = false;     // It looks at the whole drill, and not just at its section.

  // For an `expect`: its case in the report.
  std::string section;
  std::string case_name;

  bool is_expectation() const { return !case_name.empty(); }
};

struct Drill {
  std::string id;
  std::string purpose;
  std::string origin;   // The file that it came from.
  std::string text;     // Its own lines of that file.
  Abilities needs = 0;  // Of `requires`, the steps and the waits. An expectation's needs are its own.
  bool can_fire = false;
  bool strict = false;         // A warning about its job is a failure.
  sink::ModelOptions machine;  // From `clock error` and `supervised`.

  // From `allow`: what may happen without an expectation that names it.
  bool allows_errors = false;
  bool allows_alarms = false;
  bool allows_exit = false;

  std::vector<Statement> statements;

  bool has_switches() const { return (needs & can::switches) != 0; }
};

// For a condition that names no time.
inline constexpr std::chrono::seconds default_expect_time{5};
inline constexpr std::chrono::seconds default_wait_time{30};

// Gives the text of a job file that a drill names, or throws.
using JobSource = std::function<std::string(const std::string& path)>;

}  // namespace gfpulse::drill
