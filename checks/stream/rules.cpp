#include "checks/stream/rules.hpp"

#include <array>
#include <vector>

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

// A pad, and then 400 steps at a steady pace.
Pulses starting_at(std::size_t ticks_a_step) {
  Pulses pulses(5121, dark);
  pulses.front() = power(0);
  for (int step = 0; step < 400; ++step) {
    pulses.resize(pulses.size() + ticks_a_step, dark);
    pulses.back() = x_step;
  }
  return pulses;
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

// From rest to 11 mm/s in an instant passes for a junction, and to 88 mm/s does not.
constexpr Rule acceleration_rule{"stream.within-acceleration",
                                 "The drives are open loop: an axis that is jerked loses steps unnoticed.",
                                 [] {
                                   return Witness{.config = "xy_microsteps = 8",
                                                  .passes = starting_at(48),
                                                  .fails = starting_at(6),
                                                  .fails_at = 6400};
                                 }};

std::span<const Rule* const> stream_rules() {
  static constexpr std::array rules{
      &leading_power_rule,        &power_before_fire_rule, &no_adjacent_power_rule,
      &no_fire_at_zero_duty_rule, &ends_dark_rule,         &no_step_burst_rule,
      &no_lit_rest_rule,          &fire_near_step_rule,    &acceleration_rule};
  return rules;
}

}  // namespace gfpulse::checks
