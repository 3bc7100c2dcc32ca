#pragma once

#include <span>

#include "checks/rule.hpp"

// The rules that need a job.
namespace gfpulse::checks::job {

extern const Rule matches_setup;
extern const Rule lines_accepted;
extern const Rule no_warnings;
extern const Rule on_path;
extern const Rule ends_at_last_point;
extern const Rule within_feed;
extern const Rule fire_only_in_cuts;
extern const Rule cuts_lit;
extern const Rule power_as_commanded;
extern const Rule pulse_width;
extern const Rule no_overdose;
extern const Rule no_underdose;

std::span<const Rule* const> rules();

}  // namespace gfpulse::checks::job
