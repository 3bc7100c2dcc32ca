#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "bench/speed/cost.hpp"
#include "bench/speed/groups.hpp"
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
      times[index] = median_costs({in_folder(uses[index].script)}, rounds, Failing::allowed).front().cpu_ms;
    }
  }
  return times;
}

std::string table_of(const Times& small, const std::vector<InputKind>& kinds,
                     const std::vector<Times>& large) {
  std::string table = "\n| CPU time in ms | Square |";
  std::string rule = "\n|---|--:|";
  for (const InputKind& kind : kinds) {
    table += fmt::format(" {} |", kind.name);
    rule += "--:|";
  }
  table += rule + '\n';
  for (std::size_t index = 0; index < uses.size(); ++index) {
    table += fmt::format("| {} | {:.0f} |", uses[index].name, small[index].value_or(0));
    for (const Times& times : large) {
      table += times[index] ? fmt::format(" {:.0f} |", times[index].value_or(0)) : "  |";
    }
    table += '\n';
  }
  return table;
}

}  // namespace

void measure_wide(const BenchmarkOptions& options, const Report& report) {
  const Times small = times_of(options, {std::string(small_job)}, options.sizes.rounds);
  const auto slowest = static_cast<std::size_t>(std::ranges::max_element(small) - small.begin());
  report.row({fmt::format("A 10 mm square, at worst: {}", uses[slowest].name), "ms", at_most(20),
              small[slowest].value_or(0)});

  std::vector<Times> large;
  Row growth{"", "times", at_most(10)};
  for (const InputKind& kind : options.sizes.wide_inputs) {
    const Times tenth = times_of(options, kind.make(options.seed, 1), 1);
    const Times& whole = large.emplace_back(times_of(options, kind.make(options.seed, 10), 1));
    for (std::size_t index = 0; index < uses.size(); ++index) {
      if (const double times = whole[index].value_or(0) / tenth[index].value_or(1); times > growth.ours) {
        growth.ours = times;
        growth.work = fmt::format("Ten times the work, at worst: {}, {}", kind.name, uses[index].name);
      }
    }
  }
  report.row(growth);
  report.appendix(table_of(small, options.sizes.wide_inputs, large));
}

}  // namespace gfpulse::speed
