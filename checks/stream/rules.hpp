#pragma once

#include <span>

#include "checks/rule.hpp"

// The rules that need nothing but the stream.
namespace gfpulse::checks {

extern const Rule leading_power_rule;
extern const Rule power_before_fire_rule;
extern const Rule no_adjacent_power_rule;
extern const Rule no_fire_at_zero_duty_rule;
extern const Rule ends_dark_rule;
extern const Rule no_step_burst_rule;

// With a job, these two take the step interval from each move's feed.
extern const Rule no_lit_rest_rule;
extern const Rule fire_near_step_rule;

extern const Rule acceleration_rule;

std::span<const Rule* const> stream_rules();

}  // namespace gfpulse::checks
