#include "controller/host/setup.hpp"

#include <fmt/core.h>

#include <limits>

#include "controller/text/text.hpp"

namespace gfpulse::host {
namespace {

using controller::File;
using std::chrono::milliseconds;

constexpr const char* machine_config = "/data/forgefirm/forgefirm.conf";
constexpr const char* machine_state_folder = "/run/forgefirm";
constexpr int any_count = std::numeric_limits<int>::max();
constexpr Ticks deepest_queue = 65536;
constexpr int highest_tick_hertz = 165000;  // The device takes about 6 microseconds for a byte.

class Variables {
 public:
  using Text = std::optional<std::string>;

  explicit Variables(const posix::Environment& environment) : environment_(environment) {}

  bool on_machine() const { return text("GFSINK").has_value(); }

  // An empty variable counts as unset.
  Text text(std::string_view name) const {
    const auto found = environment_.find(name);
    return found == environment_.end() || found->second.empty() ? Text() : found->second;
  }

  // The machine has a default; the null sink has none.
  Text with_default(std::string_view name, const char* machine_default) const {
    return on_machine() ? text(name).value_or(machine_default) : text(name);
  }

  // The machine ignores the variable.
  Text for_tests(std::string_view name, Text machine_value = {}) const {
    return on_machine() ? std::move(machine_value) : text(name);
  }

  std::optional<int> count(std::string_view name, int lowest, int highest) {
    const Text given = text(name);
    const std::optional<int> value = given ? text::to_count(*given) : std::nullopt;
    if (given && (!value || *value < lowest || *value > highest)) {
      warnings.push_back(fmt::format("{}={:?} is ignored: it must be a whole number from {} to {}", name,
                                     *given, lowest, highest));
      return std::nullopt;
    }
    return value;
  }

  std::optional<int> count_for_tests(std::string_view name, int lowest, int highest) {
    return on_machine() ? std::nullopt : count(name, lowest, highest);
  }

  std::vector<std::string> warnings;

 private:
  const posix::Environment& environment_;
};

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

feeder::Options feeder_options(Variables& variables, const config::Config& config) {
  feeder::Options options{.tick_rate = config::Mechanics{.microsteps = config.microsteps}.tick_rate,
                          .microsteps = config.microsteps};
  if (const auto hertz = variables.count("GFSINK_RATE", 1000, highest_tick_hertz)) {
    options.tick_rate = {*hertz};
  }
  const auto deepest = std::chrono::floor<milliseconds>(options.tick_rate.time_of(deepest_queue));
  if (const auto depth = variables.count("GFSINK_DEPTH_MS", 20, static_cast<int>(deepest.count()))) {
    options.depth = milliseconds(*depth);
  }
  if (variables.on_machine()) {
    options.rail_settle = from_seconds(config.rail_settle_s);
    options.watches_emission = true;
  }
  return options;
}

controller::Options controller_options(Variables& variables, const Setup& setup) {
  controller::Options options{.tick_rate = setup.feeder.tick_rate,
                              .hardware = variables.on_machine(),
                              .has_switches = setup.files.contains(File::switches),
                              .has_verdict = setup.files.contains(File::verdict),
                              .posts_cooling = setup.cooling.port || setup.files.contains(File::verdict),
                              .reports_state = setup.state_folder.has_value(),
                              .console = !setup.port};
  if (const auto lead = variables.count("GFSINK_LEAD_MS", 2, 10)) {
    options.lead = milliseconds(*lead);
  }
  if (const auto stall = variables.count_for_tests("GFSINK_STALL_MS", 0, any_count)) {
    options.producer_stall = milliseconds(*stall);
  }
  if (const auto wait = variables.count_for_tests("GFMCODE_WAIT_S", 1, 3600)) {
    options.package_code_timeout = std::chrono::seconds(*wait);
  }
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
  Setup setup{.device = variables.text("GFSINK"),
              .pulse_descriptor = variables.count("GF_PULSE_FD", 0, any_count),
              .switch_device = variables.for_tests("GF_SWITCH_DEV", "/dev/input/event0"),
              .led_root = variables.for_tests("GF_LED_ROOT"),
              .write_stall =
                  milliseconds(variables.count_for_tests("GFSINK_WRITE_STALL_MS", 0, any_count).value_or(0)),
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
              .feeder = feeder_options(variables, config)};
  setup.files = file_paths(flags, variables, config_path(environment), setup.state_folder);
  setup.controller = controller_options(variables, setup);
  setup.warnings = std::move(variables.warnings);
  return setup;
}

}  // namespace gfpulse::host
