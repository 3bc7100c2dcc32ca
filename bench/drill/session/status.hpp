#pragma once

#include <string>
#include <string_view>

#include "sink/pulse/axes.hpp"

namespace gfpulse::drill {

// What the status reports have said so far.
struct Status {
  std::string text;
  std::string state;  // With its substate: "Hold:0".
  Point position{};   // In machine coordinates.
  Point work_offset{};

  // "Hold" names each of its substates.
  bool is(std::string_view name) const {
    return state.starts_with(name) && (state.size() == name.size() || state[name.size()] == ':');
  }
  bool is_standing() const;
  bool is_in_inches() const;

  // Takes in a report. Fields that it lacks stay as they were.
  void update(std::string_view report);
};

}  // namespace gfpulse::drill
