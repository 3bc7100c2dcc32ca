#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "bench/drill/language/event.hpp"
#include "controller/interface/messages.hpp"
#include "sink/model/fault.hpp"
#include "sink/pulse/axes.hpp"

namespace gfpulse::drill {

// Both ends are included. Times are in seconds.
struct Range {
  static constexpr double unbounded = std::numeric_limits<double>::infinity();

  double low = -unbounded;
  double high = unbounded;

  bool contains(double value) const { return low <= value && value <= high; }
};

// Millimetres on the axes that were named.
using Where = PerAxis<std::optional<double>>;

// Which of a form's `a|b|c` was written.
struct Choice {
  std::size_t index;
  std::string word;
};

// The values of a form's placeholders and choices, in the order written.
struct Arguments {
  using Value = std::variant<double, Duration, Range, std::string, std::vector<std::string>, Where, Choice,
                             EventPattern, controller::File, sink::Fault>;

  std::vector<Value> values;

  double number(std::size_t i) const { return std::get<double>(values.at(i)); }
  std::int64_t count(std::size_t i) const { return static_cast<std::int64_t>(number(i)); }
  Duration time(std::size_t i) const { return std::get<Duration>(values.at(i)); }
  Range range(std::size_t i) const { return std::get<Range>(values.at(i)); }
  const std::string& text(std::size_t i) const { return std::get<std::string>(values.at(i)); }
  const std::vector<std::string>& list(std::size_t i) const {
    return std::get<std::vector<std::string>>(values.at(i));
  }
  const Where& where(std::size_t i) const { return std::get<Where>(values.at(i)); }
  const Choice& choice(std::size_t i) const { return std::get<Choice>(values.at(i)); }
  bool chose(std::size_t i, std::string_view word) const { return choice(i).word == word; }
  Axis axis(std::size_t i) const { return all_axes.at(choice(i).index); }  // Of `X|Y|Z`.
  const EventPattern& event(std::size_t i) const { return std::get<EventPattern>(values.at(i)); }
  const sink::Fault& fault(std::size_t i) const { return std::get<sink::Fault>(values.at(i)); }
  controller::File file(std::size_t i) const { return std::get<controller::File>(values.at(i)); }
};

}  // namespace gfpulse::drill
