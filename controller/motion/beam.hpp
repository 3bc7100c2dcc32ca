#pragma once

#include <algorithm>
#include <cstring>
#include <span>
#include <vector>

#include "controller/config/config.hpp"
#include "feeder/tick_queue.hpp"

namespace gfpulse::motion {

// Turns levels into the FIRE bits of produced ticks, and into duty marks. No other code sets a FIRE bit.
//
// Under the density model each period earns level/127 of its ticks as credit, and spends the whole ticks as
// one burst at its start, unless the burst would be too short for the tube to strike. Under the analog model
// every tick fires and the level is the duty.
class Beam {
 public:
  Beam(feeder::TickQueue& queue, TickRate tick_rate) : queue_(queue), tick_rate_(tick_rate) {}

  // Takes the model and the pulse widths of a window that has just opened.
  void arm(const config::LaserKeys& keys);

  // Withdrawing the permit darkens every tick that is not yet written, even if a new one follows at once.
  void permit(bool permitted);
  bool permitted() const { return permit_ != 0; }

  bool fired_since_arming() const { return fired_; }

  // Marks the duty of a run's leading power byte. A run that `continues` the last one without a gap keeps its
  // rhythm, or two bursts could run together.
  void lead_run(bool continues);

  // The level is about to change. A duty follows on the next tick, a density with the next period.
  void expect_new_level() { phase_ = model_ == config::PowerModel::analog ? 0 : phase_; }

  // Both overwrite `ticks`, which are the next ones to be pushed. `paint` needs a permit, and asks
  // `level_at(offset)` at the start of each period.
  void paint_dark(std::span<pulse::Byte> ticks);
  template <class LevelAt>
  void paint(std::span<pulse::Byte> ticks, LevelAt level_at);

 private:
  void set_duty(Ticks offset, int duty);
  void start_period(Ticks offset, int level);
  void forget_rhythm();

  feeder::TickQueue& queue_;
  TickRate tick_rate_;

  config::PowerModel model_ = config::PowerModel::density;
  int period_ = 0;  // Zero until the first arming.
  int shortest_burst_ = 0;
  std::vector<pulse::Byte> edge_;  // A lit period, then a dark one: every burst is a window onto it.

  std::int64_t permits_given_ = 0;
  std::int64_t permit_ = 0;
  std::int64_t marked_permit_ = 0;
  int duty_ = 0;
  bool fired_ = false;

  int phase_ = 0;
  int burst_ = 0;
  int credit_ = 0;  // In 127ths of a tick.
};

template <class LevelAt>
void Beam::paint(std::span<pulse::Byte> ticks, LevelAt level_at) {
  if (marked_permit_ != permit_) {
    marked_permit_ = permit_;
    queue_.mark(0, feeder::Mark::Kind::permit, permit_);
  }
  const auto size = static_cast<int>(ticks.size());
  for (int offset = 0; offset < size;) {
    if (phase_ == 0) {
      start_period(offset, level_at(offset));
    }
    const int count = std::min(size - offset, period_ - phase_);
    std::memcpy(ticks.data() + offset, edge_.data() + (period_ - burst_ + phase_),
                static_cast<std::size_t>(count));
    offset += count;
    phase_ = phase_ + count == period_ ? 0 : phase_ + count;
  }
}

inline void Beam::start_period(Ticks offset, int level) {
  if (level == 0) {
    forget_rhythm();
    return;
  }
  if (model_ == config::PowerModel::analog) {
    burst_ = period_;
    set_duty(offset, level);
  } else {
    credit_ += level * period_;
    const int whole_ticks = std::min(credit_ / pulse::full_duty, period_);
    burst_ = whole_ticks < shortest_burst_ ? 0 : whole_ticks;
    credit_ -= burst_ * pulse::full_duty;
    set_duty(offset, pulse::full_duty);
  }
  fired_ = fired_ || burst_ > 0;
}

inline void Beam::set_duty(Ticks offset, int duty) {
  if (duty != duty_) {
    duty_ = duty;
    queue_.mark(offset, feeder::Mark::Kind::duty, duty);
  }
}

}  // namespace gfpulse::motion
