#include "controller/host/setup.hpp"

#include <fmt/core.h>

#include "controller/interface/variables.hpp"

namespace gfpulse::host {
namespace {

using controller::File;
using controller::Timing;
using controller::Variables;

constexpr const char* machine_config = "/data/forgefirm/forgefirm.conf";
constexpr const char* machine_state_folder = "/run/forgefirm";

FilePaths file_paths(const Flags& flags, const Variables& variables, const std::optional<Path>& config,
                     const std::optional<Path>& state_folder) {
  FilePaths paths{{File::store, flags.store}, {File::store_beside, flags.store + ".gfpulse"}};
  if (config) {
    paths[File::config] = *config;
    paths[File::tray_marker] = config->parent_path() / "tray.out";
  }
  if (state_folder) {
    paths[File::lens_mark] = *state_folder / "lens.home";
    paths[File::motors_marker] = *state_folder / "motors.released";
    paths[File::state_report] = *state_folder / "grbl.state";
    paths[File::settings_report] = *state_folder / "grbl.settings";
    paths[File::anchor] = (variables.on_machine() ? "/run" : *state_folder) / "grblhal.homed";
  }
  if (const auto verdict = variables.for_tests("GF_VERDICT_FILE", "/run/forgefirm/cooling.state")) {
    paths[File::verdict] = *verdict;
  }
  if (const auto switches = variables.for_tests("GF_SWITCH_FILE")) {
    paths[File::switches] = *switches;
  }
  return paths;
}

CoolingSetup cooling_setup(Variables& variables) {
  CoolingSetup cooling{.absence_answers = variables.for_tests("GF_VERDICT_FILE").has_value()};
  if (const auto port = variables.count("FORGECTRL_PORT", 1, 65535); port || variables.on_machine()) {
    cooling.port = static_cast<std::uint16_t>(port.value_or(80));
  }
  if (const auto secret = variables.text(secret_variable)) {
    if (secret->size() == 32 && secret->find_first_not_of("0123456789abcdef") == std::string::npos) {
      cooling.secret = secret;
    } else {
      variables.warnings.push_back(
          fmt::format("{} is ignored: it must be 32 lower-case hexadecimal digits", secret_variable));
    }
  }
  return cooling;
}

feeder::Options feeder_options(const Variables& variables, const Timing& timing,
                               const config::Config& config) {
  feeder::Options options{.tick_rate = timing.controller.tick_rate, .microsteps = config.microsteps};
  options.depth = timing.depth;
  if (variables.on_machine()) {
    options.rail_settle = from_seconds(config.rail_settle_s);
    options.watches_emission = true;
  }
  return options;
}

controller::Options controller_options(const Variables& variables, const Timing& timing, const Setup& setup) {
  controller::Options options = timing.controller;
  options.hardware = variables.on_machine();
  options.has_switches = setup.files.contains(File::switches);
  options.has_verdict = setup.files.contains(File::verdict);
  options.posts_cooling = setup.cooling.port || options.has_verdict;
  options.reports_state = setup.state_folder.has_value();
  options.console = !setup.port;
  return options;
}

std::vector<std::string> listening_addresses(const Flags& flags, bool on_machine) {
  if (flags.address || on_machine) {
    return {flags.address.value_or("::")};
  }
  return {"127.0.0.1", "::1"};
}

}  // namespace

std::optional<Path> config_path(const posix::Environment& environment) {
  return Variables(environment).with_default("GFHOME_CONF", machine_config);
}

Setup make_setup(const Flags& flags, const posix::Environment& environment, const config::Config& config) {
  Variables variables(environment);
  const Timing timing = read_timing(variables, config::Mechanics{.microsteps = config.microsteps}.tick_rate);
  Setup setup{.device = variables.text("GFSINK"),
              .pulse_descriptor = variables.count("GF_PULSE_FD", 0, Variables::any_count),
              .switch_device = variables.for_tests("GF_SWITCH_DEV", "/dev/input/event0"),
              .led_root = variables.for_tests("GF_LED_ROOT"),
              .write_stall = timing.write_stall,
              .port = flags.port,
              .addresses = listening_addresses(flags, variables.on_machine()),
              .state_folder = variables.for_tests("GF_STATE_DIR", machine_state_folder),
              .log = {.socket = variables.with_default("FFLOG_SOCK", "/dev/log"),
                      .config = variables.with_default("FFLOG_CONF", machine_config),
                      .level = variables.text("FFLOG_LEVEL"),
                      .to_stderr = variables.text("FFLOG_STDERR").value_or("0") != "0"},
              .records = {.dump = variables.text("GFSINK_DUMP"),
                          .latch_log = variables.text("GFSINK_LATCH_LOG"),
                          .attribute_log = variables.for_tests("GFSINK_ATTR_LOG")},
              .cooling = cooling_setup(variables),
              .feeder = feeder_options(variables, timing, config)};
  setup.files = file_paths(flags, variables, config_path(environment), setup.state_folder);
  setup.controller = controller_options(variables, timing, setup);
  setup.warnings = std::move(variables.warnings);
  return setup;
}

}  // namespace gfpulse::host
