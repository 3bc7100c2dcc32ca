#pragma once

#include "bench/cli/inputs.hpp"
#include "bench/cli/rendering.hpp"

namespace gfpulse::cli {

struct RenderOptions {
  JobFiles files;
  MachineOptions machine;
};

int render(const RenderOptions& options);

}  // namespace gfpulse::cli
