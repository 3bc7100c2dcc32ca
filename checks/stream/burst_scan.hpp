#pragma once

#include "checks/stream/window.hpp"

namespace gfpulse::checks {

// How fast one axis may step. Rounding to whole steps and ticks, and a junction, can each bring a step early.
struct StepRateLimit {
  static constexpr int short_ticks = 16;
  static constexpr int quiet_blocks = 16;      // Not judged after a finding, which they would only repeat.
  static constexpr std::int64_t unit = 65536;  // Of a step.
  static constexpr std::int64_t most_lead = 3 * unit;

  StepRateLimit(const config::Mechanics& mechanics, Axis axis);

  int short_steps;         // In any `short_ticks`.
  std::int64_t per_block;  // In units. The axis may get `most_lead` ahead of this pace, and no more.
};

// Finds steps of one axis above its top rate: a few crammed together, or many a little too fast.
class BurstScan {
 public:
  BurstScan(const config::Mechanics& mechanics, Axis axis)
      : limit_(mechanics, axis), axis_(axis), top_rate_mm_min_(mechanics.max_rate_mm_min[axis]) {}

  void scan(const Window& window);

  Findings bursts;

 private:
  bool is_plainly_slow(const Window& window) const;
  int first_crammed_step(Mask previous, Mask steps) const;
  void report(const Window& window, Ticks tick, bool crammed);

  StepRateLimit limit_;
  Axis axis_;
  double top_rate_mm_min_;
  std::int64_t lead_ = 0;  // In units, with the sign of the direction.
  std::size_t quiet_blocks_ = 0;
};

}  // namespace gfpulse::checks
