#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "sink/pulse/axes.hpp"
#include "sink/pulse/time.hpp"

// The one result model behind the terminal, JUnit, TAP, JSON and HTML reports.
namespace gfpulse::checks {

enum class Outcome {
  pass,     // Evaluated, and it held.
  failure,  // Evaluated, and it did not hold.
  error,    // Could not be evaluated.
  skipped,  // Outside the scope that the run declared.
};

struct StreamPlace {
  std::int64_t offset;  // In bytes. A power byte takes no tick.
  Ticks tick;
  double seconds;
  Point position_mm;
};

struct SourceLine {
  std::int64_t number;  // From 1.
  std::string text;
};

struct Finding {
  std::string message;
  std::optional<StreamPlace> place;
  std::optional<SourceLine> line;
};

// The first findings of one kind, and how many there were in all.
struct Findings {
  static constexpr std::size_t most_kept = 100;

  std::vector<Finding> kept;
  std::int64_t count = 0;

  static Findings of(Finding only) { return {{std::move(only)}, 1}; }

  // `describe` runs only for a finding that is kept, so a stream full of faults stays cheap to judge.
  template <class Describe>
  void add(Describe&& describe) {
    if (++count <= static_cast<std::int64_t>(most_kept)) {
      kept.push_back(describe());
    }
  }
};

// One rule or expectation. Its name never holds an observed value.
struct Case {
  std::string section;
  std::string name;
  Outcome outcome;
  std::string type;     // The kind of failure or error.
  std::string message;  // What was observed, or why it was not evaluated.
  Findings findings;
};

// A measurement that is reported beside the cases. std::monostate says that there was nothing to measure.
struct Figure {
  std::string name;  // The key in JSON: snake_case, with its unit.
  std::variant<std::monostate, bool, std::int64_t, double, std::string, Steps, Point> value;
};

// The cases of one drill, or of one `run` or `check`.
struct Suite {
  std::string id;
  std::vector<Case> cases;
  double seconds = 0;
  std::vector<Finding> warnings;   // Worth a look, but they do not change the verdict.
  std::vector<std::string> notes;  // Lines for a person, such as a job's duration or where files were kept.
  std::vector<Figure> figures;     // The same for a program.
};

}  // namespace gfpulse::checks
