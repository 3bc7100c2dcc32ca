#pragma once

#include <functional>
#include <optional>
#include <string>

#include "bench/cli/inputs.hpp"
#include "checks/setup.hpp"
#include "sink/pulse/byte.hpp"

// What `run` and `render` have in common.
namespace gfpulse::cli {

struct JobFiles {
  std::string job;
  std::string dump;
};

struct Rendering {
  static constexpr std::size_t most_refusals_kept = 10000;

  double seconds = 0;  // Of the machine's time.
  checks::Findings refused;
  std::optional<checks::Finding> cut_short;  // Why the job did not reach its end.
};

// Runs `setup.job` through the controller in virtual time. Its stream goes to the dump and to `on_bytes`.
Rendering render_job(const JobFiles& files, const Configuration& configuration, const checks::Setup& setup,
                     const std::function<void(pulse::Bytes)>& on_bytes);

}  // namespace gfpulse::cli
