#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "controller/link/chores.hpp"
#include "controller/link/files.hpp"
#include "controller/safety/cooling.hpp"
#include "controller/safety/phases.hpp"
#include "controller/safety/switches.hpp"

namespace gfpulse::safety {

// The armed window: the steps from a wish to fire to consent, and the only code that asks for the latch.
class Window {
 public:
  enum class Purpose { start, resume };

  // Why an arming ended without opening the window, which is closed again.
  enum class Setback {
    cooling_gate,
    cooling_fault_unacknowledged,
    cooling_silent,
    no_head,
    no_switches,
    latch_stuck,
    no_press,
  };

  Window(bool hardware, link::Outbox& outbox, link::Files& files, link::Chores& chores, Cooling& cooling,
         Switches& switches);

  Phase phase() const { return phase_; }
  const PhaseChanges& changes() const { return changes_; }
  Purpose purpose() const { return purpose_; }

  void want_fire(Instant now, Purpose purpose);
  void end_job(Instant now) { apply(now, Cause::job_end); }
  void revoke(Instant now) { apply(now, Cause::revoked); }

  void on_unlocked(const feeder::Unlocked& unlocked);

  // Takes every step whose condition holds. `pressed`: the button has just gone down. `played`: the device
  // has nothing left to play.
  [[nodiscard]] std::optional<Setback> pursue(Instant now, bool pressed, bool played);
  Instant next_deadline() const { return deadline_; }

  // How long the cooling service has to take the job.
  double acknowledgment_wait_s() const;

 private:
  void apply(Instant now, Cause cause);
  void begin_phase(Instant now);
  void probe();
  bool probed() const;
  bool satisfied(Instant now, bool pressed, bool played) const;
  std::optional<Setback> setback(Instant now, bool satisfied) const;
  std::optional<Setback> cooling_setback(Instant now) const;

  bool hardware_;
  link::Outbox& outbox_;
  link::Files& files_;
  link::Chores& chores_;
  Cooling& cooling_;
  Switches& switches_;

  Phase phase_ = Phase::closed;
  PhaseChanges changes_;
  Purpose purpose_ = Purpose::start;
  Instant deadline_ = never;
  std::int64_t unlocks_ = 0;
  std::optional<bool> unlock_succeeded_;
};

}  // namespace gfpulse::safety
