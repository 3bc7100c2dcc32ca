#pragma once

#include <string_view>

#include "bench/sim/job_run.hpp"
#include "checks/judge.hpp"

namespace gfpulse::tests {

// Runs `job` through the controller, and judges the stream against `judged_job`.
inline checks::Judgement judged_run(std::string_view configuration, std::string_view job,
                                    std::string_view judged_job) {
  checks::Setup setup = checks::Setup::of(config::parse_config(configuration).config);
  setup.job = judged_job;
  checks::Judge judge(setup);
  sim::run_job(
      {.text = job, .config = configuration, .on_bytes = [&](pulse::Bytes bytes) { judge.feed(bytes); }});
  return judge.finish();
}

}  // namespace gfpulse::tests
