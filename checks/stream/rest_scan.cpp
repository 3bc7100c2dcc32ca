#include "checks/stream/rest_scan.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>
#include <numbers>

namespace gfpulse::checks {
namespace {

// Stands for the step before the first and the one after the last.
constexpr Ticks endless = std::numeric_limits<Ticks>::max() / 4;

Ticks step_before(Ticks gap_start) { return gap_start > 0 ? gap_start - 1 : -endless; }

// The ticks from `tick` on, of the block that starts at `base`.
Mask ticks_from(Ticks tick, Ticks base) {
  return ~first_bytes(static_cast<int>(std::clamp<Ticks>(tick - base, 0, block_bytes)));
}

}  // namespace

Ticks longest_step_interval(const Setup& setup) {
  const config::Mechanics& machine = setup.mechanics;
  const double step_mm = 1 / machine.steps_per_mm(x_axis);
  const double acceleration =
      std::min(machine.acceleration_mm_s2[x_axis], machine.acceleration_mm_s2[y_axis]);
  const double diagonal_step_s = std::numbers::sqrt2 * step_mm / (setup.lowest_feed_mm_min / 60);
  const double stop_and_start_s = 2 * std::sqrt(2 * step_mm / acceleration);
  const double ticks = (diagonal_step_s + stop_and_start_s) * static_cast<double>(machine.tick_rate.hertz);
  return static_cast<Ticks>(std::min(std::ceil(ticks), double{StreamFigures::farthest_fire_cap - 1}));
}

void LitRunScan::scan(const Window& window, StreamFigures& figures) {
  Ticks& longest = figures.longest_lit_stepless_run;
  const auto measure = [&](Ticks start, Ticks end) {
    longest = std::max(longest, end - start);
    if (const Ticks excess = start + interval_; excess >= window.first_tick() && excess < end) {
      too_long.add([&] {
        return Finding{fmt::format("FIRE stays on for more than {} ticks without a step", interval_),
                       window.place_of_tick(excess)};
      });
    }
    return std::min(longest, interval_);
  };
  runs_.scan(
      window, std::min(longest, interval_), [](const Block& block) { return block.fire & ~block.any_step(); },
      measure);
  measure(runs_.open_since(), window.end_tick());
}

void FarFireScan::scan(const Window& window, StreamFigures& figures) {
  // A gap can hold a tick n from both its ends only if it is 2n - 1 long. A gap that began in an earlier
  // window, or with the stream, is always closed, since FIRE may have been gathered for it.
  const auto ignored = [&] {
    return window.totals().fire > 0 ? 2 * std::min(figures.farthest_fire_from_step, interval_) : endless;
  };
  gaps_.scan(
      window, -1, [](const Block& block) { return ~block.any_step(); },
      [&](Ticks start, Ticks end) {
        gather(window, start, end);
        close_gap(start, end, figures);
        return ignored();
      });
  gather(window, gaps_.open_since(), window.end_tick());
}

void FarFireScan::finish(StreamFigures& figures) { close_gap(gaps_.open_since(), endless, figures); }

void FarFireScan::gather(const Window& window, Ticks start, Ticks end) {
  const Ticks last_step = step_before(start);
  const Ticks first_index = std::max<Ticks>(start - window.first_tick(), 0) / block_bytes;
  Ticks base = window.first_tick() + first_index * block_bytes;
  for (auto index = static_cast<std::size_t>(first_index); base < end && !lit_is_enough_;
       ++index, base += block_bytes) {
    const Mask lit = window.tick_blocks()[index].fire & ticks_from(start, base) & ~ticks_from(end, base);
    if (lit == 0) {
      continue;
    }
    lit_.push_back({base, lit});
    lit_is_enough_ = (lit & ticks_from(last_step + StreamFigures::farthest_fire_cap, base)) != 0;
    if (const Mask far = lit & ticks_from(last_step + interval_ + 1, base); far != 0 && !suspect_) {
      const Ticks tick = base + first_bit(far);
      suspect_ =
          too_far.kept.size() < Findings::most_kept ? window.place_of_tick(tick) : StreamPlace{.tick = tick};
    }
  }
}

void FarFireScan::close_gap(Ticks start, Ticks next_step, StreamFigures& figures) {
  const Ticks last_step = step_before(start);
  const auto distance = [&](Ticks tick) {
    return std::min({tick - last_step, next_step - tick, StreamFigures::farthest_fire_cap});
  };
  const Ticks middle = (last_step + next_step) / 2;
  Ticks farthest = 0;
  for (const auto& [base, lit] : lit_) {
    if (const Mask before = lit & ~ticks_from(middle + 1, base); before != 0) {
      farthest = std::max(farthest, distance(base + last_bit(before)));
    }
    if (const Mask after = lit & ticks_from(middle + 1, base); after != 0) {
      farthest = std::max(farthest, distance(base + first_bit(after)));
    }
  }
  figures.farthest_fire_from_step = std::max(figures.farthest_fire_from_step, farthest);
  if (farthest > interval_) {
    too_far.add([&] {
      return Finding{fmt::format("FIRE is more than {} ticks from every step", interval_), suspect_};
    });
  }
  lit_.clear();
  lit_is_enough_ = false;
  suspect_.reset();
}

}  // namespace gfpulse::checks
