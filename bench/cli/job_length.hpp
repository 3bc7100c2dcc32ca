#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

#include "checks/setup.hpp"

namespace gfpulse::cli {

inline constexpr std::chrono::hours longest_job{48};
inline constexpr std::int64_t most_moves = 100'000'000;  // Each chord and each stroke of a cycle is one.

// Throws if the job has more than `most_moves`, or would outlast `longest_job` even if the head never had to
// speed up or slow down.
void refuse_endless_job(std::string_view job, const std::string& name, const checks::Setup& setup);

}  // namespace gfpulse::cli
