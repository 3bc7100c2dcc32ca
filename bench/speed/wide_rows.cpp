#include "bench/speed/wide_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "bench/speed/cost.hpp"
#include "bench/speed/jobs.hpp"
#include "controller/host/posix/files.hpp"

namespace gfpulse::speed {
namespace {

struct Use {
  std::string_view name;
  std::string_view script;  // For a shell in the input's folder, with gfpulse as $0.
  bool needs_job = false;
};

constexpr std::array<Use, 11> uses{{
    {"`render`", R"("$0" render job --conf conf --dump /dev/null)", true},
    {"`render` to gzip", R"("$0" render job --conf conf --dump out.gz)", true},
    {"`run`", R"("$0" run job --conf conf)", true},
    {"`check`", R"("$0" check dump --conf conf)"},
    {"`check --job`", R"("$0" check dump --conf conf --job job)"},
    {"`check` from gzip", R"("$0" check dump.gz --conf conf)"},
    {"`check` from a pipe", R"(cat dump | "$0" check - --conf conf)"},
    {"`check --html`", R"("$0" check dump --conf conf --html out.html)"},
    {"`check --png`", R"("$0" check dump --conf conf --png out.png)"},
    {"`show`", R"("$0" show dump --conf conf)"},
    {"`show --vcd`", R"("$0" show dump --conf conf --vcd -)"},
}};

struct Input {
  std::string job;
  std::string conf;
  std::string dump;  // If it is not to be rendered from the job.
};

// The CPU time of each use, if it applies.
using Times = std::array<std::optional<double>, uses.size()>;

Times times_of(const BenchmarkOptions& options, const Input& input, int rounds) {
  const posix::ScratchFolder folder;
  const auto in_folder = [&](std::string_view script) -> Command {
    return {"sh", "-c", fmt::format(R"(cd "$1" && {})", script), std::filesystem::absolute(options.gfpulse),
            folder.path()};
  };
  posix::replace_file(folder / "job", input.job);
  posix::replace_file(folder / "conf", input.conf);
  posix::replace_file(folder / "dump", input.dump);
  if (input.dump.empty()) {
    cost_of(in_folder(R"("$0" render job --conf conf --dump dump)"));
  }
  cost_of(in_folder("gzip -1 --keep dump"));

  Times times;
  for (std::size_t index = 0; index < uses.size(); ++index) {
    if (input.dump.empty() || !uses[index].needs_job) {
      // Without its job, a dump may break a rule.
      times[index] = median_costs({in_folder(uses[index].script)}, rounds, 1).front().cpu_ms;
    }
  }
  return times;
}

struct Kind {
  std::string_view name;
  Input (*make)(std::uint32_t seed, int size);
};

// At size 10 each is about 10 MB of stream.
constexpr std::array<Kind, 5> kinds{{
    {"Slow cuts", [](std::uint32_t seed, int size) { return Input{slow_job(seed, 3 * size)}; }},
    {"Dense arcs", [](std::uint32_t seed, int size) { return Input{arcs_job(seed, 200 * size)}; }},
    {"Toggles", [](std::uint32_t seed, int size) { return Input{toggles_job(seed, 200 * size)}; }},
    {"Analog raster",
     [](std::uint32_t seed, int size) {
       return Input{raster_job(seed, 10 * size), "laser_power_model = analog\n"};
     }},
    {"Noise",
     [](std::uint32_t seed, int size) {
       return Input{std::string(small_job), "", noise_dump(seed, 1'000'000 * size)};
     }},
}};

void print_times(const Times& small, const std::vector<Times>& large) {
  fmt::print("\n| CPU time in ms | Square |");
  for (const Kind& kind : kinds) {
    fmt::print(" {} |", kind.name);
  }
  fmt::print("\n|---|{}\n", fmt::join(std::vector<std::string_view>(kinds.size() + 1, "--:|"), ""));
  for (std::size_t index = 0; index < uses.size(); ++index) {
    fmt::print("| {} | {:.0f} |", uses[index].name, small[index].value_or(0));
    for (const Times& times : large) {
      fmt::print(" {} |", times[index] ? fmt::format("{:.0f}", times[index].value_or(0)) : "");
    }
    fmt::print("\n");
  }
}

}  // namespace

void measure_wide(const BenchmarkOptions& options, const Report& report) {
  const Times small = times_of(options, {std::string(small_job)}, options.rounds);
  const auto slowest = static_cast<std::size_t>(std::ranges::max_element(small) - small.begin());
  report({fmt::format("A 10 mm square, at worst: {}", uses[slowest].name), "ms", at_most(20),
          small[slowest].value_or(0)});

  std::vector<Times> large;
  Row growth{"", "times", at_most(10)};
  for (const Kind& kind : kinds) {
    const Times tenth = times_of(options, kind.make(options.seed, 1), 1);
    const Times& whole = large.emplace_back(times_of(options, kind.make(options.seed, 10), 1));
    for (std::size_t index = 0; index < uses.size(); ++index) {
      if (const double times = whole[index].value_or(0) / tenth[index].value_or(1); times > growth.ours) {
        growth.ours = times;
        growth.work = fmt::format("Ten times the work, at worst: {}, {}", kind.name, uses[index].name);
      }
    }
  }
  report(growth);
  print_times(small, large);
}

}  // namespace gfpulse::speed
