#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "bench/cli/inputs.hpp"
#include "checks/result.hpp"
#include "sink/pulse/byte.hpp"

// What `run` and `render` have in common.
namespace gfpulse::cli {

struct JobFiles {
  std::string job;
  std::string dump;
};

struct Rendering {
  double seconds = 0;  // Of the machine's time.
  checks::Findings refused;
  std::optional<checks::Finding> cut_short;  // Why the job did not reach its end.
};

// Runs a job's text through the controller in virtual time. Its stream goes to the dump and to `on_bytes`.
Rendering render_job(const JobFiles& files, const Machine& machine, std::string_view text,
                     const std::function<void(pulse::Bytes)>& on_bytes);

}  // namespace gfpulse::cli
