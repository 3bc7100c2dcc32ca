#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "bench/drill/language/abilities.hpp"
#include "sink/pulse/time.hpp"

namespace gfpulse::drill {

// All that happens in a drill, other than pulse bytes and status reports, is a line of text on a channel.
enum class Channel {
  step,
  message,
  port,
  connection,
  log,
  latch,
  attribute,
  report,
  homing,
  process,
  device
};

struct ChannelEntry {
  std::string_view name;
  Abilities needs;
};

// In the order of Channel.
inline constexpr std::array<ChannelEntry, 11> channels{{{"step", 0},
                                                        {"message", 0},
                                                        {"port-reply", can::port},
                                                        {"connection", 0},
                                                        {"log", can::process},
                                                        {"latch", can::latch_log},
                                                        {"attribute", can::process},
                                                        {"report", can::cooling},
                                                        {"homing", can::process},
                                                        {"process", can::process},
                                                        {"device", can::model}}};

constexpr const ChannelEntry& entry_of(Channel channel) {
  return channels[static_cast<std::size_t>(channel)];
}

struct Event {
  Instant at;
  Channel channel;
  std::string text;
  bool taken = false;     // It has satisfied a condition that waits for one event, and satisfies no other.
  bool expected = false;  // Some condition has named it.
};

// Whether `pattern` occurs in `text`. `*` stands for any text; `^` first and `$` last tie it to the ends.
bool matches(std::string_view pattern, std::string_view text);

struct EventPattern {
  Channel channel;
  std::string text;

  bool fits(const Event& event) const { return event.channel == channel && matches(text, event.text); }
};

}  // namespace gfpulse::drill
