#pragma once

#include <array>
#include <optional>
#include <string>

#include "checks/views/show/playhead.hpp"

namespace gfpulse::cli {

struct ShowOptions {
  std::string dump;
  std::string conf;
  std::array<double, 2> start_mm{};
  double from_s = 0;
  std::optional<double> to_s;
  views::Window window;  // The offsets. The ticks follow from the seconds once the tick rate is known.
  std::string vcd;
};

int show(const ShowOptions& options);

}  // namespace gfpulse::cli
