#include "bench/speed/benchmark.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdio>

#include "bench/speed/groups.hpp"

namespace gfpulse::speed {
namespace {

struct Group {
  std::string_view name;
  void (*measure)(const BenchmarkOptions&, const Report&);
};

// Only the last may have an appendix.
constexpr std::array<Group, 9> groups{{{"check", measure_checking},
                                       {"jobs", measure_jobs},
                                       {"drills", measure_drills},
                                       {"explore", measure_exploring},
                                       {"load", measure_load},
                                       {"answers", measure_answers},
                                       {"stall", measure_stall},
                                       {"motion", measure_motion},
                                       {"wide", measure_wide}}};

}  // namespace

std::vector<std::string> group_names() {
  std::vector<std::string> names(groups.size());
  std::ranges::transform(groups, names.begin(), &Group::name);
  return names;
}

int run_benchmark(const BenchmarkOptions& options, const std::vector<std::string>& chosen) {
  int status = 0;
  const auto print_row = [&](const Row& row) {
    fmt::print("{}", line_of(row));
    std::fflush(stdout);
    status = std::max(status, row.met() ? 0 : 1);
  };
  const Report report{print_row, [](std::string_view text) { fmt::print("{}", text); }};
  fmt::print("{}", row_heading);
  for (const Group& group : groups) {
    try {
      if (chosen.empty() || std::ranges::count(chosen, group.name) > 0) {
        group.measure(options, report);
      }
    } catch (const std::exception& error) {
      fmt::print(stderr, "gfspeed: {}: {}\n", group.name, error.what());
      status = 2;
    }
  }
  return status;
}

}  // namespace gfpulse::speed
