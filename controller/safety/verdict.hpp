#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sink/pulse/time.hpp"

namespace gfpulse::safety {

inline constexpr Duration verdict_lifetime = std::chrono::seconds(2);

// What the cooling service says. A key that is absent, or of the wrong type, takes its unsafe meaning.
struct Verdict {
  Instant stamp{};
  std::string name;
  std::string reason;
  bool fire_ok = false;
  bool hold = true;
  bool resume_ok = false;
  bool armed = false;
  bool ack_wait = false;
  bool button_reserved = false;

  // Fire is blocked for a cause that waiting does not cure.
  bool is_fatal() const;
};

// Nothing for a torn or oversized file, or for a stamp that is missing, in the future or already stale.
std::optional<Verdict> parse_verdict(std::string_view text, Instant now);

}  // namespace gfpulse::safety
