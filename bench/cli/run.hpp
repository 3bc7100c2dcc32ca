#pragma once

#include "bench/cli/judging.hpp"
#include "bench/cli/rendering.hpp"

namespace gfpulse::cli {

struct RunOptions {
  JobFiles files;
  JudgeOptions judging;
};

int run(const RunOptions& options);

}  // namespace gfpulse::cli
