#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "checks/job/judging/level_judge.hpp"
#include "checks/setup.hpp"

// When a stream breaks rules wholesale, the likelier cause is that it was judged against the wrong thing.
namespace gfpulse::checks::job {

struct Mismatch {
  enum class Cause { microsteps, job, power_model };

  Cause cause;
  std::string message;
};

// The steps of a whole stream, or those that a whole job asks for.
struct Journey {
  Steps total;
  Steps net;
};

// For a stream that left the job's path or stopped short of its end.
std::optional<Mismatch> other_microsteps(const Setup& setup, const Journey& stream, const Journey& job);

// For a stream that left the job's path after `steps_followed`.
std::optional<Mismatch> other_job(const Journey& stream, const Journey& job, std::int64_t steps_followed);

// For a stream that broke a rule about power.
std::optional<Mismatch> other_power_model(const Setup& setup, const PowerTraits& traits);

}  // namespace gfpulse::checks::job
