#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "checks/setup.hpp"

namespace gfpulse::cli {

inline constexpr std::chrono::hours longest_job{48};

// Throws if the job would outlast `longest_job` even if the head never had to speed up or slow down.
void refuse_endless_job(std::string_view job, const std::string& name, const checks::Setup& setup);

}  // namespace gfpulse::cli
