#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "bench/drill/vocabulary.hpp"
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
};

inline constexpr std::size_t most_drill_bytes = std::size_t{1} << 20;
inline constexpr std::int64_t most_lines_sent = 2'000'000;
inline constexpr std::int64_t most_bytes_sent = std::int64_t{64} << 20;
inline constexpr std::chrono::hours most_time_named{
    24};  // By the steps and the `within` and `for` of a drill.
inline constexpr std::int64_t most_stream_bytes = std::int64_t{128} << 20;  // A drill keeps them in memory.

// "FILE, line N: what is wrong"
struct LoadError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Gives the text of a job file that a drill names, or throws.
using JobSource = std::function<std::string(const std::string& path)>;

// The drills of one file. Throws LoadError at the first mistake.
std::vector<Drill> load_drills(std::string_view text, const std::string& origin, const JobSource& jobs = {});

// Those of bench/drills/, compiled in.
std::vector<Drill> built_in_drills();

// The forms of the lines that are neither steps nor conditions.
std::vector<std::string_view> heading_forms();

}  // namespace gfpulse::drill
