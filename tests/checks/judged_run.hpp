#pragma once

#include <fmt/core.h>

#include <boost/test/unit_test.hpp>
#include <string>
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

// Calls test(configuration) for each power model and each microstep mode.
template <class Test>
void in_every_mode(Test test) {
  for (const char* model : {"density", "analog"}) {
    for (const int microsteps : {8, 16, 32}) {
      const std::string configuration =
          fmt::format("xy_microsteps = {}\nlaser_power_model = {}", microsteps, model);
      BOOST_TEST_CONTEXT(configuration) { test(configuration); }
    }
  }
}

}  // namespace gfpulse::tests
