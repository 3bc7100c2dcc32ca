#pragma once

#include "feeder/currents.hpp"
#include "feeder/device.hpp"
#include "feeder/latch.hpp"
#include "feeder/options.hpp"

namespace gfpulse::feeder {

// Makes the device ours, locked, empty and configured: at start-up, and after the homing command has had it.
class Takeover {
 public:
  Takeover(Instant now, const Options& options, Device& device, Latch& latch, Currents& currents);

  // True once it is over, and `trouble` says how it went.
  bool advance(Instant now);
  [[nodiscard]] const Trouble& trouble() const { return trouble_; }
  [[nodiscard]] Instant next_deadline() const { return next_step_at_; }

 private:
  enum class Step { open, lock, await_lock, await_rest, over };

  Trouble open(Instant now);
  Trouble await_lock(Instant now);
  Trouble await_rest(Instant now);
  Trouble configure();

  const Options& options_;
  Device& device_;
  Latch& latch_;
  Currents& currents_;
  Step step_ = Step::open;
  Instant next_step_at_;
  Instant give_up_at_ = never;
  Trouble trouble_;
};

}  // namespace gfpulse::feeder
