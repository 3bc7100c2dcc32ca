#include "controller/machine/knobs.hpp"

#include <algorithm>
#include <array>

namespace gfpulse::machine {
namespace {

struct Turn {
  protocol::Realtime command;
  int protocol::Overrides::*knob;
  int percent;
  bool relative;
};

constexpr auto knob_turns = [] {
  using enum protocol::Realtime;
  constexpr auto feed = &protocol::Overrides::feed;
  constexpr auto rapid = &protocol::Overrides::rapid;
  constexpr auto power = &protocol::Overrides::power;
  return std::to_array<Turn>({{feed_100, feed, 100, false},
                              {feed_up_10, feed, 10, true},
                              {feed_down_10, feed, -10, true},
                              {feed_up_1, feed, 1, true},
                              {feed_down_1, feed, -1, true},
                              {rapid_100, rapid, 100, false},
                              {rapid_50, rapid, 50, false},
                              {rapid_25, rapid, 25, false},
                              {power_100, power, 100, false},
                              {power_up_10, power, 10, true},
                              {power_down_10, power, -10, true},
                              {power_up_1, power, 1, true},
                              {power_down_1, power, -1, true}});
}();

constexpr int least_override = 10;
constexpr int most_override = 200;

}  // namespace

void Knobs::turn(protocol::Realtime command) {
  const auto* found = std::ranges::find(knob_turns, command, &Turn::command);
  if (found != knob_turns.end()) {
    int& knob = set_.*(found->knob);
    knob = std::clamp(found->percent + (found->relative ? knob : 0), least_override, most_override);
  }
}

void Knobs::enable(const gcode::EnableOverrides& enable) {
  feed_enabled_ = enable.feed.value_or(feed_enabled_);
  power_enabled_ = enable.power.value_or(power_enabled_);
}

protocol::Overrides Knobs::in_force() const {
  return {.feed = feed_enabled_ ? set_.feed : 100,
          .rapid = feed_enabled_ ? set_.rapid : 100,
          .power = power_enabled_ ? set_.power : 100};
}

}  // namespace gfpulse::machine
