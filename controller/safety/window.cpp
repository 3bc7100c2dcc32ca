#include "controller/safety/window.hpp"

#include <utility>

namespace gfpulse::safety {
namespace {

constexpr double acknowledgment_margin_s = 5;

// Travel sent after the job's end can keep the device playing for as long as it likes.
constexpr Duration longest_drain = std::chrono::seconds(2);

}  // namespace

Window::Window(bool hardware, link::Outbox& outbox, link::Files& files, link::Chores& chores,
               Cooling& cooling, Switches& switches)
    : hardware_(hardware),
      outbox_(outbox),
      files_(files),
      chores_(chores),
      cooling_(cooling),
      switches_(switches) {}

void Window::want_fire(Instant now, Purpose purpose) {
  if (phase_ == Phase::closed) {
    purpose_ = purpose;
  }
  apply(now, Cause::fire_wanted);
}

void Window::on_unlocked(const feeder::Unlocked& unlocked) {
  if (unlocked.generation == unlocks_) {
    unlock_succeeded_ = unlocked.succeeded;
  }
}

double Window::acknowledgment_wait_s() const { return files_.config().fan_grace_s + acknowledgment_margin_s; }

std::optional<Window::Setback> Window::pursue(Instant now, bool pressed, bool played) {
  for (;;) {
    // A press counts only if the prompt was already out when it came.
    const bool done = satisfied(now, std::exchange(pressed, false), played);
    if (const std::optional<Setback> found = setback(now, done)) {
      revoke(now);
      return found;
    }
    if (!done) {
      return std::nullopt;
    }
    apply(now, Cause::satisfied);
  }
}

bool Window::satisfied(Instant now, bool pressed, bool played) const {
  switch (phase_) {
    case Phase::probing:
    case Phase::confirming:
      return probed();
    case Phase::unlocking:
      return unlock_succeeded_.has_value();
    case Phase::prompting:
      return !switches_.present() || (pressed && !cooling_.verdict().button_reserved);
    case Phase::acknowledging:
      return cooling_.acknowledged(now);
    case Phase::draining:
      return played || now >= deadline_;
    case Phase::closed:
    case Phase::open:
      break;
  }
  return false;
}

std::optional<Window::Setback> Window::setback(Instant now, bool satisfied) const {
  if (!is_arming(phase_)) {
    return std::nullopt;
  }
  if (!satisfied) {
    if (latch_is_unlocked(phase_) && cooling_.tier(now) == Cooling::Tier::fail) {
      return Setback::cooling_gate;
    }
    const Setback timeout = phase_ == Phase::prompting ? Setback::no_press : Setback::cooling_silent;
    return now >= deadline_ ? std::optional(timeout) : std::nullopt;
  }
  if (phase_ == Phase::unlocking) {
    return *unlock_succeeded_ ? std::nullopt : std::optional(Setback::latch_stuck);
  }
  // A new job's fans may still be starting at the press, so its verdict is judged with the acknowledgment.
  if (phase_ == Phase::prompting && purpose_ == Purpose::start) {
    return std::nullopt;
  }
  if (const std::optional<Setback> found = cooling_setback(now)) {
    return found;
  }
  if (!chores_.succeeded(feeder::Chore::probe_head)) {
    return Setback::no_head;
  }
  return hardware_ && !switches_.present() ? std::optional(Setback::no_switches) : std::nullopt;
}

std::optional<Window::Setback> Window::cooling_setback(Instant now) const {
  const Cooling::Tier tier = cooling_.tier(now);
  if (tier != Cooling::Tier::stale && cooling_.verdict().ack_wait) {
    return Setback::cooling_fault_unacknowledged;
  }
  return tier == Cooling::Tier::clear ? std::nullopt : std::optional(Setback::cooling_gate);
}

void Window::apply(Instant now, Cause cause) {
  const Phase before = std::exchange(phase_, after(phase_, cause));
  if (phase_ == before) {
    return;
  }
  changes_.set(change_bit(before, phase_));
  if (latch_is_unlocked(before) && !latch_is_unlocked(phase_)) {
    outbox_.command(feeder::Lock{});
    cooling_.set_armed(now, false);
  }
  if (is_armed(before) && !is_armed(phase_)) {
    outbox_.inform("laser disarmed - latch locked");
  }
  begin_phase(now);
}

void Window::begin_phase(Instant now) {
  deadline_ = never;
  switch (phase_) {
    case Phase::probing:
    case Phase::confirming:
      probe();
      break;
    case Phase::unlocking:
      cooling_.set_armed(now, true);
      unlock_succeeded_.reset();
      outbox_.command(feeder::Unlock{++unlocks_});
      break;
    case Phase::prompting:
      if (switches_.present()) {
        switches_.await_release();
        outbox_.inform(purpose_ == Purpose::start ? "press the button to start the laser job"
                                                  : "press the button to resume the laser job");
      }
      deadline_ = now + from_seconds(files_.config().button_timeout_s);
      break;
    case Phase::acknowledging:
      deadline_ = now + from_seconds(acknowledgment_wait_s());
      break;
    case Phase::draining:
      deadline_ = now + longest_drain;
      break;
    case Phase::closed:
    case Phase::open:
      break;
  }
}

void Window::probe() {
  files_.read(link::File::config);
  cooling_.read_now();
  switches_.read_now();
  chores_.request(feeder::Chore::probe_head);
}

bool Window::probed() const {
  return chores_.all_done() && !files_.reading(link::File::config) && !files_.reading(link::File::verdict) &&
         !files_.reading(link::File::switches);
}

}  // namespace gfpulse::safety
