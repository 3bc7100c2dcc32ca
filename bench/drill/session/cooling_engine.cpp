#include "bench/drill/session/cooling_engine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace gfpulse::drill {

void CoolingEngine::set_verdict(std::optional<std::string> members) {
  members_ = std::move(members);
  next_publication_ = {};
}

std::optional<Duration> CoolingEngine::hear(Instant now, std::string_view query) {
  const bool armed = query.find("armed=1") != std::string_view::npos;
  if (std::exchange(asked_, armed) != armed) {
    grant_at_ = armed && grant_delay ? now + *grant_delay : never;
    granted_ = false;
    next_publication_ = now;
  }
  return answer_delay;
}

Instant CoolingEngine::next_deadline() const {
  return members_ ? std::min(next_publication_, granted_ ? never : grant_at_) : never;
}

std::optional<std::string> CoolingEngine::publish(Instant now) {
  if (now < next_deadline()) {
    return std::nullopt;
  }
  // Twice as often as the real service, so that a busy host does not let a verdict go stale.
  next_publication_ = now + std::chrono::milliseconds(500);
  granted_ = now >= grant_at_;
  // Rounded down, because a stamp in the future is not believed.
  const auto stamp_ms = std::chrono::floor<std::chrono::milliseconds>(now.time_since_epoch()).count();
  return fmt::format("{{\"ts_mono\":{}.{:03},\"armed\":{},{}}}\n", stamp_ms / 1000, stamp_ms % 1000, granted_,
                     *members_);
}

}  // namespace gfpulse::drill
