#pragma once

#include <string>

#include "bench/cli/judging.hpp"

namespace gfpulse::cli {

struct CheckOptions {
  std::string dump;
  std::string job;
  double lowest_feed_mm_min = checks::Setup{}.lowest_feed_mm_min;
  JudgeOptions judging;
};

int check(const CheckOptions& options);

}  // namespace gfpulse::cli
