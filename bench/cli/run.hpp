#pragma once

#include "bench/cli/judging.hpp"
#include "bench/cli/rendering.hpp"

namespace gfpulse::cli {

struct RunOptions {
  JobFiles files;
  JudgeOptions judging;
};

int run(const RunOptions& options);

struct RenderOptions {
  JobFiles files;
  std::string conf;
  std::array<double, 2> start_mm{};
};

int render(const RenderOptions& options);

}  // namespace gfpulse::cli
