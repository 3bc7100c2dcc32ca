// The command line of gfpulse, and the only file that sees CLI11. A command is a struct of options and a
// function that takes it and returns the exit status; here its flags are bound to that struct.

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <exception>
#include <memory>

#include "bench/cli/reporting.hpp"

namespace gfpulse::cli {
namespace {

constexpr int no_result = 2;

template <class Options>
struct Command {
  CLI::App& flags;
  Options& options;
};

class Program {
 public:
  Program() {
    app_.require_subcommand(1);
    app_.set_version_flag("--version", "gfpulse " GFPULSE_VERSION);
  }

  template <class Options>
  Command<Options> add(const std::string& name, const std::string& purpose, int (*execute)(const Options&)) {
    const auto options = std::make_shared<Options>();
    CLI::App& flags = *app_.add_subcommand(name, purpose);
    flags.callback([this, options, execute] { status_ = execute(*options); });
    return {flags, *options};
  }

  int run(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? 0 : no_result;
    }
    return status_;
  }

 private:
  CLI::App app_{"Runs laser jobs through a Glowforge controller in virtual time, and judges pulse streams.",
                "gfpulse"};
  int status_ = no_result;
};

[[maybe_unused]] void add_conf_flag(CLI::App& flags, std::string& path) {
  flags.add_option("--conf", path, "The machine's configuration, in forgefirm.conf syntax")
      ->type_name("FILE");
}

[[maybe_unused]] void add_report_flags(CLI::App& flags, ReportOptions& options) {
  const std::string group = "Reports";
  flags.add_option("--json", options.json, "Write the results as JSON; - is standard output")
      ->type_name("FILE")
      ->group(group);
  flags.add_option("--junit", options.junit, "Write the results as JUnit XML; - is standard output")
      ->type_name("FILE")
      ->group(group);
  flags.add_flag("--tap", options.tap, "Print TAP in place of the usual output")->group(group);
}

}  // namespace
}  // namespace gfpulse::cli

int main(int argc, char** argv) {
  using namespace gfpulse::cli;
  try {
    Program program;
    return program.run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "gfpulse: %s\n", error.what());
    return no_result;
  }
}
