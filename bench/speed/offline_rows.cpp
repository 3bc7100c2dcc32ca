#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "bench/speed/cost.hpp"
#include "bench/speed/groups.hpp"
#include "bench/speed/jobs.hpp"
#include "controller/host/posix/files.hpp"

namespace gfpulse::speed {
namespace {

void repeat_dump(const std::string& dump, const std::string& large, std::uintmax_t megabytes) {
  const std::string once = posix::read_file(dump);
  const posix::Descriptor file = posix::open_file(large, O_WRONLY | O_CREAT | O_TRUNC);
  for (std::uintmax_t written = 0; written < megabytes * 1'000'000; written += once.size()) {
    posix::write_all(file.get(), once, large);
  }
  posix::checked(::fsync(file.get()), large);  // Or the kernel writes it back during the timing.
}

// Returns the peak memory.
double measure_check(const BenchmarkOptions& options, const Report& report, std::string_view name,
                     const std::string& text, std::string_view model) {
  const posix::ScratchFolder folder;
  const std::string job = folder / "job.gcode";
  const std::string conf = folder / "machine.conf";
  const std::string dump = folder / "job.bin";
  const std::string large = folder / "large.bin";
  posix::replace_file(job, text);
  posix::replace_file(conf, fmt::format("laser_power_model = {}\n", model));
  cost_of({options.gfpulse, "render", job, "--conf", conf, "--dump", dump});
  repeat_dump(dump, large, options.sizes.dump_megabytes);

  const auto per_gb = [&](const Cost& cost) {
    return cost.cpu_ms * 1e9 / static_cast<double>(std::filesystem::file_size(large));
  };
  const auto costs = median_costs({{options.gfpulse, "check", large, "--conf", conf}, {"wc", "-l", large}},
                                  options.sizes.rounds);
  const std::string work = fmt::format("`check`, {}, {} model", name, model);
  report.row({work, "ms/GB", at_most(0, 0.5), per_gb(costs[0]), per_gb(costs[1]), "`wc -l`"});
  report.row({work, "ms/GB", at_most(0, 1), per_gb(costs[0]),
              per_gb(cost_of({options.gfspeed, "scan", large})), "scalar scan"});
  return costs[0].peak_mb;
}

struct JobTargets {
  Target render;
  Target run;
};

void measure_job(const BenchmarkOptions& options, const Report& report, const std::string& name,
                 const std::string& text, const JobTargets& targets) {
  const posix::ScratchFolder folder;
  const std::string job = folder / (name + ".gcode");
  posix::replace_file(job, text);
  std::vector<Command> commands{{options.gfpulse, "render", job, "--dump", "/dev/null"},
                                {options.gfpulse, "run", job}};
  if (!options.peer_renderer.empty()) {
    commands.push_back({options.peer_renderer, job});
  }
  const std::vector<Cost> costs = median_costs(commands, options.sizes.rounds);
  const auto peer = options.peer_renderer.empty() ? std::nullopt : std::optional(costs.back().cpu_ms);
  const std::string peer_name = options.peer_renderer.filename();
  report.row({"`render`, " + name, "ms", targets.render, costs[0].cpu_ms, peer, peer_name});
  report.row({"`run`, " + name, "ms", targets.run, costs[1].cpu_ms, peer, peer_name});
}

// A drill that failed may have waited for a time-out, so it does not count.
double seconds_of_passed_suites(const nlohmann::json& results) {
  double seconds = 0;
  for (const nlohmann::json& suite : results.at("suites")) {
    seconds += suite.at("verdict") == "PASS" ? suite.at("seconds").get<double>() : 0;
  }
  return seconds;
}

}  // namespace

void measure_checking(const BenchmarkOptions& options, const Report& report) {
  const double peak_mb = std::max({measure_check(options, report, "vector", options.vector_job(), "density"),
                                   measure_check(options, report, "raster", options.raster_job(), "density"),
                                   measure_check(options, report, "raster", options.raster_job(), "analog")});
  report.row({"`check`, peak memory", "MB", at_most(64), peak_mb});
}

void measure_jobs(const BenchmarkOptions& options, const Report& report) {
  // The bounds are those that follow from Klipper's 1180 and 2080 ms.
  measure_job(options, report, "vector", options.vector_job(), {at_most(118, 10), at_most(590, 2)});
  measure_job(options, report, "raster", options.raster_job(), {at_most(69.3, 30), at_most(208, 10)});

  const posix::ScratchFolder folder;
  const std::string job = folder / "square.gcode";
  posix::replace_file(job, small_job);
  const Cost cost = median_costs({{options.gfpulse, "run", job}}, options.sizes.rounds).front();
  report.row({"`run`, a 10 mm square, wall clock", "ms", at_most(20), cost.wall_ms});
}

void measure_drills(const BenchmarkOptions& options, const Report& report) {
  const std::string& drills = options.sizes.drills;
  const double seconds = median_costs({{options.gfpulse, "drill", "--only", drills, "-j1"}},
                                      options.sizes.rounds, Failing::allowed)
                             .front()
                             .cpu_ms /
                         1e3;
  report.row({"All built-in drills", "s", at_most(3), seconds});

  // They mostly wait, so many can run at once. Their own durations are added up.
  const posix::ScratchFolder folder;
  cost_of({options.gfpulse, "drill", "--only", drills, "--spawn", options.gfcontroller, "-j24", "--json",
           folder / "drills.json"},
          Failing::allowed);
  const double wall =
      seconds_of_passed_suites(nlohmann::json::parse(posix::read_file(folder / "drills.json")));
  report.row({"All built-in drills", "s", at_most(0, 100), seconds, wall, "wall clock"});
}

void measure_exploring(const BenchmarkOptions& options, const Report& report) {
  const int scenarios = options.sizes.scenarios;
  const posix::ScratchFolder folder;
  const Cost cost = cost_of({options.gfpulse, "explore", "--seed", std::to_string(options.seed), "--count",
                             std::to_string(scenarios), "-j1", "--json", folder / "found.json"},
                            Failing::allowed);
  const nlohmann::json results = nlohmann::json::parse(posix::read_file(folder / "found.json"));
  const double machine_s =
      results.at("suites").at(0).at("figures").at("machine_time_s").get<double>() / scenarios;
  // The target is 500 scenarios of 3 s.
  report.row({fmt::format("`explore`, {} s of machine time each", figure(machine_s)), "scenarios/s",
              at_least(500 * 3 / machine_s), scenarios / cost.cpu_ms * 1e3});
}

}  // namespace gfpulse::speed
