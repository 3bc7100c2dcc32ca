#include "checks/stream/burst_scan.hpp"

#include <fmt/core.h>

#include <cmath>

namespace gfpulse::checks {
namespace {

constexpr double rate_tolerance = 1.02;  // A step timer rounds its period.
constexpr int early_steps = 2;
constexpr int no_step = -1;

// The short window is over its limit only if two of its steps are on consecutive ticks.
bool has_step_pair(Mask previous, Mask steps) {
  constexpr int reach = StepRateLimit::short_ticks;
  const Mask across = previous >> (block_bytes - reach) | steps << reach;
  return ((steps & steps << 1) | (across & across << 1)) != 0;
}

}  // namespace

StepRateLimit::StepRateLimit(const config::Mechanics& mechanics, Axis axis) {
  const double steps_per_tick = rate_tolerance * mechanics.max_rate_mm_min[axis] / 60 *
                                mechanics.steps_per_mm(axis) / static_cast<double>(mechanics.tick_rate.hertz);
  short_steps =
      std::max(static_cast<int>(std::ceil(steps_per_tick * short_ticks)) + early_steps, short_ticks / 2);
  per_block = static_cast<std::int64_t>(std::ceil(steps_per_tick * block_bytes * unit));
}

bool BurstScan::is_plainly_slow(const Window& window) const {
  const BlockTotals& totals = window.totals();
  return lead_ == 0 && quiet_blocks_ == 0 &&
         totals.busiest[axis_] * StepRateLimit::unit <= limit_.per_block && totals.after_step[axis_] == 0 &&
         !has_step_pair(window.previous_block().step[axis_], 0);
}

void BurstScan::scan(const Window& window) {
  if (is_plainly_slow(window)) {
    return;
  }
  const std::span<const Block> blocks = window.tick_blocks();
  const bool any_pair =
      window.totals().after_step[axis_] > 0 || has_step_pair(window.previous_block().step[axis_], 0);
  const std::int64_t per_block = limit_.per_block;
  std::int64_t lead = lead_;
  std::size_t index = quiet_blocks_;
  for (; index < blocks.size(); ++index) {
    const Mask steps = blocks[index].step[axis_];
    int crammed = no_step;
    if (any_pair) {
      crammed =
          first_crammed_step((index > 0 ? blocks[index - 1] : window.previous_block()).step[axis_], steps);
    }
    // The lead less what a block allows, toward zero. In this form the two ends are worked out side by side.
    const std::int64_t moved = blocks[index].motion(axis_) * StepRateLimit::unit;
    lead = std::max<std::int64_t>(lead + (moved - per_block), 0) +
           std::min<std::int64_t>(lead + (moved + per_block), 0);
    if (crammed != no_step || std::abs(lead) > StepRateLimit::most_lead) [[unlikely]] {
      const int bit = crammed != no_step ? crammed : last_bit(steps);
      report(window, window.first_tick() + static_cast<Ticks>(index) * block_bytes + bit, crammed != no_step);
      lead = 0;
      index += StepRateLimit::quiet_blocks;
    }
  }
  lead_ = lead;
  quiet_blocks_ = index - blocks.size();
}

int BurstScan::first_crammed_step(Mask previous, Mask steps) const {
  if (!has_step_pair(previous, steps)) {
    return no_step;
  }
  for (Mask rest = steps; rest != 0; rest &= rest - 1) {
    const int bit = first_bit(rest);
    const Mask ending_here = steps << (block_bytes - 1 - bit) | previous >> bit >> 1;
    if (std::popcount(ending_here >> (block_bytes - StepRateLimit::short_ticks)) > limit_.short_steps) {
      return bit;
    }
  }
  return no_step;
}

void BurstScan::report(const Window& window, Ticks tick, bool crammed) {
  bursts.add([&] {
    const std::string what = crammed ? fmt::format("takes more than {} steps in {} ticks,",
                                                   limit_.short_steps, StepRateLimit::short_ticks)
                                     : std::string("keeps stepping");
    return Finding{
        fmt::format("{} {} above its top rate of {:g} mm/min", axis_letters[axis_], what, top_rate_mm_min_),
        window.place_of_tick(tick)};
  });
}

}  // namespace gfpulse::checks
