#include "bench/speed/benchmark.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "bench/speed/live_rows.hpp"
#include "bench/speed/offline_rows.hpp"
#include "bench/speed/wide_rows.hpp"

namespace gfpulse::speed {
namespace {

struct Group {
  std::string_view name;
  void (*measure)(const BenchmarkOptions&, const Report&);
};

// The last prints a table of its own.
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

int run_benchmark(const BenchmarkOptions& options) {
  int status = 0;
  const Report report = [&](const Row& row) {
    fmt::print("{}", line_of(row));
    std::fflush(stdout);
    status = std::max(status, row.met() ? 0 : 1);
  };
  fmt::print("{}", row_heading);
  for (const Group& group : groups) {
    try {
      if (options.groups.empty() || std::ranges::count(options.groups, group.name) > 0) {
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
