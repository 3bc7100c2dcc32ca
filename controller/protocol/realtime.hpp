#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>

namespace gfpulse::protocol {

// What the controller acts on at once, ahead of any queued line. Bytes for features that this machine lacks
// (the door byte, the spindle stop, mist, a pendant) never come out.
enum class Realtime : std::uint8_t {
  status,                // ? or 0x80
  full_status,           // 0x87
  parser_state,          // 0x83
  cycle_start,           // ~ or 0x81
  feed_hold,             // ! or 0x82
  reset,                 // 0x18
  stop,                  // 0x19
  jog_cancel,            // 0x85
  toggle_optional_stop,  // 0x88
  toggle_single_block,   // 0x89
  feed_100,              // 0x90
  feed_up_10,
  feed_down_10,
  feed_up_1,
  feed_down_1,
  rapid_100,  // 0x95
  rapid_50,
  rapid_25,
  power_100,  // 0x99
  power_up_10,
  power_down_10,
  power_up_1,
  power_down_1,
  toggle_flood,  // 0xA0
  quit,          // 0x06, on the console only.

  overrun,       // The buffer was full. The line that did not fit is dropped whole, even across Input::clear.
  http_request,  // The connection opened as a web client's does. All that it sends is discarded.
};

// By their bytes. The last three have none here, since they depend on the connection.
inline constexpr auto realtime_commands = [] {
  using enum Realtime;
  std::array<std::optional<Realtime>, 256> commands{};
  const auto assign = [&](std::size_t byte, std::initializer_list<Realtime> run) {
    for (const Realtime command : run) {
      commands[byte++] = std::optional(command);
    }
  };
  assign(0x18, {reset, stop});
  assign('?', {status});
  assign('~', {cycle_start});
  assign('!', {feed_hold});
  assign(0x80, {status, cycle_start, feed_hold, parser_state});
  assign(0x85, {jog_cancel});
  assign(0x87, {full_status, toggle_optional_stop, toggle_single_block});
  assign(0x90, {feed_100, feed_up_10, feed_down_10, feed_up_1, feed_down_1, rapid_100, rapid_50, rapid_25});
  assign(0x99, {power_100, power_up_10, power_down_10, power_up_1, power_down_1});
  assign(0xA0, {toggle_flood});
  return commands;
}();

}  // namespace gfpulse::protocol
