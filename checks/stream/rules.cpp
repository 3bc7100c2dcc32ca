#include "checks/stream/rules.hpp"

#include <array>

#include "checks/job/acceleration.hpp"

namespace gfpulse::checks {
namespace {

using pulse::dark;
using pulse::power;
using Pulses = std::vector<pulse::Byte>;

constexpr pulse::Byte lit_tick = pulse::fire_bit;
constexpr pulse::Byte x_step = pulse::step(x_axis, true);
constexpr pulse::Byte lit_x_step = lit_tick | x_step;

// On a stock machine, at the default lowest feed.
constexpr int stock_interval = 3139;

Pulses times(int count, const Pulses& pattern) {
  Pulses pulses;
  for (int done = 0; done < count; ++done) {
    pulses.insert(pulses.end(), pattern.begin(), pattern.end());
  }
  return pulses;
}

Pulses between_steps(Pulses middle) {
  middle.insert(middle.begin(), {power(127), x_step});
  middle.insert(middle.end(), {x_step, dark});
  return middle;
}

}  // namespace

constexpr Rule leading_power_rule{
    "stream.leading-power", "The duty is unknown when a run starts, so a stream opens by setting it.", [] {
      return Witness{.passes = {power(0), dark}, .fails = {dark, power(0), dark}, .fails_at = 0};
    }};

constexpr Rule power_before_fire_rule{"stream.power-before-fire",
                                      "FIRE before the first power byte may burn at full duty.", [] {
                                        return Witness{.passes = {dark, power(40), lit_x_step, dark},
                                                       .fails = {dark, lit_x_step, power(40), dark},
                                                       .fails_at = 1};
                                      }};

constexpr Rule no_adjacent_power_rule{
    "stream.no-adjacent-power", "The device discards a power byte that follows another, and loses a tick.",
    [] {
      return Witness{
          .passes = {power(40), dark, power(90), dark}, .fails = {power(40), power(90), dark}, .fails_at = 1};
    }};

constexpr Rule no_fire_at_zero_duty_rule{
    "stream.no-fire-at-zero-duty", "FIRE at duty 0 leaves a gap in the cut.", [] {
      return Witness{.passes = {power(0), dark, power(40), lit_x_step, dark},
                     .fails = {power(40), dark, power(0), lit_x_step, dark},
                     .fails_at = 3};
    }};

constexpr Rule ends_dark_rule{
    "stream.ends-dark", "FIRE is a level, so the last step byte must turn it off.", [] {
      return Witness{
          .passes = {power(40), lit_x_step, dark}, .fails = {power(40), lit_x_step, power(0)}, .fails_at = 1};
    }};

constexpr Rule no_step_burst_rule{
    "stream.no-step-burst", "The drives are open loop: steps above the top rate are lost unnoticed.", [] {
      return Witness{
          .passes = between_steps(times(200, {dark, x_step, dark, dark, x_step, dark, dark, x_step})),
          .fails = between_steps(times(12, {x_step})),
          .fails_at = 10};
    }};

constexpr Rule no_lit_rest_rule{
    "stream.no-lit-rest", "FIRE that stays on for longer than a step interval burns one spot.", [] {
      return Witness{.passes = between_steps(times(stock_interval, {lit_tick})),
                     .fails = between_steps(times(stock_interval + 1, {lit_tick})),
                     .fails_at = 2 + stock_interval};
    }};

constexpr Rule fire_near_step_rule{
    "stream.fire-near-step", "Dithered FIRE more than a step interval from every step burns one spot too.",
    [] {
      return Witness{.passes = between_steps(times(stock_interval, {dark, lit_tick})),
                     .fails = between_steps(times(stock_interval + 1, {dark, lit_tick})),
                     .fails_at = 2 + stock_interval};
    }};

std::span<const Rule* const> stream_rules() {
  static constexpr std::array rules{
      &leading_power_rule,        &power_before_fire_rule, &no_adjacent_power_rule,
      &no_fire_at_zero_duty_rule, &ends_dark_rule,         &no_step_burst_rule,
      &no_lit_rest_rule,          &fire_near_step_rule,    &acceleration_rule};
  return rules;
}

}  // namespace gfpulse::checks
