#pragma once

#include <optional>
#include <string>

#include "bench/cli/inputs.hpp"
#include "checks/views/show/show.hpp"

namespace gfpulse::cli {

struct ShowOptions {
  std::string dump;
  MachineOptions machine;
  double from_s = 0;
  std::optional<double> to_s;
  views::Window window;  // The offsets. The ticks follow from the seconds once the tick rate is known.
  std::string vcd;
};

int show(const ShowOptions& options);

}  // namespace gfpulse::cli
