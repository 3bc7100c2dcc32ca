// What the cooling verdict does to the window and to a job.
#include <fmt/core.h>

#include <utility>

#include "controller/safety/guard.hpp"

namespace gfpulse::safety {

using motion::State;

void Guard::watch_cooling(Instant now) {
  watch_cooling_service(now);
  const Cooling::Tier tier = cooling_.tier(now);
  if (armed() && tier == Cooling::Tier::fail) {
    refuse(now, fmt::format("cooling verdict {} - job aborted, laser disarmed", cooling_.verdict().name));
    return;
  }
  if (cycle_.state() == State::run && cooling_holds(now) && !cycle_.flushing()) {
    cycle_.hold(State::hold);
    cooling_holds_job_ = true;
  }
  if (cycle_.state() == State::jog && tier != Cooling::Tier::stale && cooling_holds(now) &&
      !cycle_.flushing()) {
    cycle_.flush();
    outbox_.warn("jog canceled on the cooling verdict");
  }
  if (tier == Cooling::Tier::clear) {
    said_masked_ = false;
  } else if (armed() && cycle_.held() && !std::exchange(said_masked_, true)) {
    outbox_.warn("cooling verdict blocks fire - fire masked, job held");
  }
  if (cooling_holds_job_ && cycle_.held_at_rest() && cooling_releases(now)) {
    outbox_.inform("cooling verdict clean - resuming");
    cooling_holds_job_ = false;
    resume(now, Resumer::cooling);
  }
}

void Guard::watch_cooling_service(Instant now) {
  if (armed() && now >= cooling_.answer_deadline()) {
    outbox_.warn("the cooling service does not answer its reports - the laser window closed");
    close_and_hold(now, "job held, laser disarmed; a resume re-arms");
  }
  if (cooling_.tier(now) != Cooling::Tier::stale) {
    if (std::exchange(said_lost_, false)) {
      outbox_.inform("cooling service restored");
    }
    return;
  }
  // No arming gets as far as the unlock under a stale verdict, so the need cannot arise later.
  const bool needs_fans = latch_is_unlocked(window_.phase());
  if ((needs_fans || flood_) && !std::exchange(said_lost_, true)) {
    outbox_.command(feeder::CoolingFallback{.fans = needs_fans});
    outbox_.warn("cooling service lost - fire blocked, holding");
  }
}

bool Guard::cooling_holds(Instant now) const {
  const Cooling::Tier tier = cooling_.tier(now);
  if (tier == Cooling::Tier::stale) {
    return flood_ || latch_is_unlocked(window_.phase());
  }
  return cooling_.verdict().hold || (armed() && tier != Cooling::Tier::clear);
}

bool Guard::cooling_releases(Instant now) const {
  const Verdict& verdict = cooling_.verdict();
  return cooling_.tier(now) == Cooling::Tier::clear && !verdict.hold && verdict.resume_ok &&
         !verdict.ack_wait;
}

}  // namespace gfpulse::safety
