#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "sink/sink.hpp"

// What a drill can do to the device model.
namespace gfpulse::sink {

enum class DeviceCall { open, flock, write, seek };

// A call on the device, or any access to one attribute.
using Call = std::variant<DeviceCall, Attribute>;

// The call fails, and does nothing else.
struct Refusal {
  static constexpr std::int64_t always = std::numeric_limits<std::int64_t>::max();

  Call call;
  Error error;
  std::int64_t times = 1;
  std::int64_t after = 0;  // This many succeed first.

  bool operator==(const Refusal&) const = default;
};

enum class Mishap {
  driver_fault,      // The X driver asserts its fault line, until `mend`.
  foreign_stop,      // Another process writes `stop`.
  foreign_underrun,  // Another process leaves the idle device in `underrun`.
  foreign_bytes,     // Another process leaves lit steps in the ring, between runs.
  no_head,           // The head's attributes vanish, until `mend`.
  stray_light,       // LASER_ON is sensed whatever the latch says, until `mend`.
  kill,              // The process ends with no exit sequence. Destroy its feeder.
  mend,              // Ends every refusal and every lasting mishap.
};

using Fault = std::variant<Refusal, Mishap>;

// Reads a mishap ("driver-fault", "kill") or "CALL ERRNO [TIMES|always] [after COUNT]", where CALL is open,
// flock, write, seek or an attribute's path: "write ENOMEM 3", "cnc/state EIO always".
[[nodiscard]] std::optional<Fault> parse_fault(std::string_view text);

// The text that `parse_fault` reads.
[[nodiscard]] std::string to_text(const Fault& fault);

// Every call and every errno that a Refusal can name.
[[nodiscard]] std::vector<Call> all_calls();
[[nodiscard]] std::vector<Error> all_errors();

}  // namespace gfpulse::sink
