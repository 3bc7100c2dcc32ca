#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "bench/speed/benchmark.hpp"
#include "bench/speed/scalar_scan.hpp"

int main(int argc, char** argv) try {
  using namespace gfpulse::speed;
  const std::filesystem::path self = std::filesystem::canonical("/proc/self/exe");
  BenchmarkOptions options{.gfpulse = self.parent_path() / "gfpulse",
                           .gfcontroller = self.parent_path() / "gfcontroller",
                           .gfspeed = self};
  std::vector<std::string> groups;
  std::string dump;

  CLI::App app("Measures gfpulse and gfcontroller on generated jobs, against their targets.", "gfspeed");
  app.option_defaults()->always_capture_default();
  app.add_option("--only", groups, "Measure just these groups of rows")
      ->delimiter(',')
      ->default_str("")
      ->check(CLI::IsMember(group_names()));
  app.add_option("--controller", options.peer_controller, "Another controller, to measure beside ours")
      ->check(CLI::ExistingFile);
  app.add_option("--renderer", options.peer_renderer, "A program that renders the job whose path it is given")
      ->check(CLI::ExistingFile);
  app.add_option("--seed", options.seed, "Of the jobs");
  app.add_option("--rounds", options.sizes.rounds, "How often each command runs")->check(CLI::Range(1, 1000));
  app.add_option("--megabytes", options.sizes.dump_megabytes, "The size of the large dump")
      ->check(CLI::Range(1, 100000));
  app.add_option("--gfpulse", options.gfpulse, "The program to measure");
  app.add_option("--gfcontroller", options.gfcontroller, "The controller to measure");
  app.require_subcommand(0, 1);
  app.add_subcommand("vector", "Print the vector job")->callback([&] {
    fmt::print("{}", options.vector_job());
  });
  app.add_subcommand("raster", "Print the raster job")->callback([&] {
    fmt::print("{}", options.raster_job());
  });
  app.add_subcommand("scan", "Scan a raw dump a byte at a time")
      ->callback([&] { fmt::print("{}", scalar_scan(dump)); })
      ->add_option("DUMP", dump)
      ->required();

  CLI11_PARSE(app, argc, argv);
  return app.get_subcommands().empty() ? run_benchmark(options, groups) : 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "gfspeed: %s\n", error.what());
  return 2;
}
