#pragma once

#include <optional>
#include <vector>

#include "checks/stream/figures.hpp"
#include "checks/stream/run_finder.hpp"

// Two readings of FIRE at rest. The dither splits a leak into short bursts, which only the second one sees.
namespace gfpulse::checks {

// The longest that a cut at the lowest feed goes without a step.
Ticks longest_step_interval(const Setup& setup);

// Finds runs of ticks that all fire and none of which steps.
class LitRunScan {
 public:
  explicit LitRunScan(Ticks interval) : interval_(interval) {}

  void scan(const Window& window, StreamFigures& figures);

  Findings too_long;  // One for each run, at its first tick beyond the interval.

 private:
  RunFinder runs_;
  Ticks interval_;
};

// Finds FIRE that is far from the step before it and from the step after it.
class FarFireScan {
 public:
  explicit FarFireScan(Ticks interval) : interval_(interval) {}

  void scan(const Window& window, StreamFigures& figures);
  void finish(StreamFigures& figures);

  Findings too_far;  // One for each gap between steps, at its first such tick.

 private:
  struct LitTicks {
    Ticks base;
    Mask lit;
  };

  void gather(const Window& window, Ticks start, Ticks end);
  void close_gap(Ticks start, Ticks next_step, StreamFigures& figures);

  RunFinder gaps_;
  Ticks interval_;

  // Of the gap at hand:
  std::vector<LitTicks> lit_;
  bool lit_is_enough_ = false;          // It holds a tick past the figure's cap, and later ones tell no more.
  std::optional<StreamPlace> suspect_;  // The first FIRE that is too far from the step before.
};

}  // namespace gfpulse::checks
