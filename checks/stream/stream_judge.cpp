#include "checks/stream/stream_judge.hpp"

#include <algorithm>
#include <utility>

#include "checks/stream/rules.hpp"

namespace gfpulse::checks {

StreamJudge::StreamJudge(const Setup& setup, const PerAxis<double>& acceleration_mm_s2)
    : window_(setup),
      setup_(setup),
      lit_runs_(longest_step_interval(setup)),
      far_fire_(longest_step_interval(setup)),
      bursts_{{{setup.mechanics, x_axis}, {setup.mechanics, y_axis}, {setup.mechanics, z_axis}}},
      acceleration_(setup, acceleration_mm_s2) {}

void StreamJudge::feed(pulse::Bytes bytes) {
  while (!bytes.empty()) {
    window_.load(bytes.first(std::min(bytes.size(), Batch::most_bytes)));
    bytes = bytes.subspan(window_.bytes().size());
    power_.scan(window_, figures_);
    scan_ticks();
    window_.settle();
  }
}

void StreamJudge::scan_ticks() {
  const BlockTotals& totals = window_.totals();
  figures_.fire_ticks += totals.fire;
  for (const Axis axis : all_axes) {
    figures_.total_steps[axis] += totals.steps[axis];
    figures_.steps_after_step[axis] += totals.after_step[axis];
    widen_box(axis);
  }
  if (!setup_.factory) {
    for (BurstScan& axis : bursts_) {
      axis.scan(window_);
    }
    acceleration_.scan(window_);
  }
  lit_runs_.scan(window_, figures_);
  far_fire_.scan(window_, figures_);
}

// Steps are followed one by one only where the axis turns round within reach of the box's edge.
void StreamJudge::widen_box(Axis axis) {
  std::int64_t& least = figures_.least_steps[axis];
  std::int64_t& most = figures_.most_steps[axis];
  std::int64_t at = window_.steps_before()[axis];
  const auto move = [&](std::int64_t steps) {
    at += steps;
    least = std::min(least, at);
    most = std::max(most, at);
  };
  const auto move_at_once = [&](std::int64_t steps, std::int64_t minus) {
    const std::int64_t plus = steps - minus;
    const bool plain = plus == 0 || minus == 0 || (at + plus <= most && at - minus >= least);
    if (plain) {
      move(plus - minus);
    }
    return plain;
  };

  if (move_at_once(window_.totals().steps[axis], window_.totals().minus[axis])) {
    return;
  }
  for (const Block& block : window_.tick_blocks()) {
    if (!move_at_once(std::popcount(block.step[axis]), std::popcount(block.minus[axis]))) {
      for (Mask rest = block.step[axis]; rest != 0; rest &= rest - 1) {
        move(block.motion(axis, rest & ~(rest - 1)));
      }
    }
  }
}

Findings StreamJudge::bursts_in_order() {
  Findings all;
  for (const BurstScan& axis : bursts_) {
    all.count += axis.bursts.count;
    all.kept.insert(all.kept.end(), axis.bursts.kept.begin(), axis.bursts.kept.end());
  }
  std::ranges::stable_sort(all.kept, {}, [](const Finding& finding) { return finding.place->offset; });
  all.kept.resize(std::min(all.kept.size(), Findings::most_kept));
  return all;
}

std::vector<Case> StreamJudge::finish() {
  window_.load_rest();
  scan_ticks();
  window_.settle();
  figures_.net_steps = window_.steps_before();
  far_fire_.finish(figures_);
  power_.finish(setup_, figures_);
  acceleration_.finish(setup_.place(figures_.bytes, figures_.ticks, figures_.net_steps));
  return cases();
}

std::vector<Case> StreamJudge::cases() {
  // Why a rule has nothing to say of this stream, if so.
  const auto unless = [](bool applies, const char* reason) { return applies ? nullptr : reason; };
  const char* const no_fire = unless(figures_.fire_ticks > 0, "nothing fires");
  const char* const no_power = unless(figures_.power_bytes > 0, "there is no power byte");
  const char* const stands_still = unless(figures_.total_steps != Steps{}, "nothing moves");
  const char* const stays_put = unless(acceleration_.saw_motion(), "nothing moves");
  const char* const factory = unless(!setup_.factory, "does not apply to a factory file");

  const auto decide = [&](const Rule& rule, Findings findings, const char* silence = nullptr) {
    if (!figures_.last_step_byte && findings.count == 0) {
      return rule.errored("empty-stream", "the stream holds no step byte");
    }
    return silence ? rule.skipped(silence) : rule.judged(std::move(findings));
  };
  return {
      decide(leading_power_rule, std::move(power_.no_leading_power), factory),
      decide(power_before_fire_rule, std::move(power_.fire_before_power), no_fire),
      decide(no_adjacent_power_rule, std::move(power_.adjacent_power), no_power),
      decide(no_fire_at_zero_duty_rule, std::move(power_.fire_at_zero_duty), no_fire ? no_fire : no_power),
      decide(ends_dark_rule, std::move(power_.lit_end)),
      decide(no_step_burst_rule, bursts_in_order(), factory ? factory : stands_still),
      decide(no_lit_rest_rule, std::move(lit_runs_.too_long), no_fire),
      decide(fire_near_step_rule, std::move(far_fire_.too_far), no_fire),
      decide(acceleration_rule, std::move(acceleration_.jolts), factory ? factory : stays_put)};
}

}  // namespace gfpulse::checks
