#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "controller/config/config.hpp"
#include "controller/host/flags.hpp"
#include "controller/host/posix/process.hpp"
#include "controller/interface/options.hpp"
#include "feeder/options.hpp"

// What the flags and the environment ask for. Nothing here touches the system.
namespace gfpulse::host {

using Path = std::filesystem::path;
using FilePaths = std::map<controller::File, Path>;

struct LogSetup {
  std::optional<Path> socket;
  std::optional<Path> config;
  std::optional<std::string> level;  // Overrides the configuration.
  bool to_stderr = false;
};

struct RecordPaths {
  std::optional<Path> dump;
  std::optional<Path> latch_log;
  std::optional<Path> attribute_log;
};

struct CoolingSetup {
  std::optional<std::uint16_t> port;
  std::optional<std::string> secret;
  bool absence_answers = false;  // Whoever writes the verdict file need not listen as well.
};

// On the machine every path has a default, and the variables made for tests are ignored. With the null sink
// only what is named is touched.
struct Setup {
  std::optional<Path> device;  // None for the null sink.
  std::optional<int> pulse_descriptor;
  std::optional<Path> switch_device;
  std::optional<Path> led_root;
  Duration write_stall{};

  std::optional<std::uint16_t> port;
  std::vector<std::string> addresses;  // The first must be listened on; the others, if the system has them.
  std::optional<Path> state_folder;
  FilePaths files;

  LogSetup log;
  RecordPaths records;
  CoolingSetup cooling;

  controller::Options controller;
  feeder::Options feeder;

  std::vector<std::string> warnings;
};

inline constexpr std::size_t largest_file = std::size_t{1} << 20;
inline constexpr const char* secret_variable = "GF_REPORT_SECRET";

// The configuration has a say in the rest, so it is found first.
std::optional<Path> config_path(const posix::Environment& environment);

Setup make_setup(const Flags& flags, const posix::Environment& environment, const config::Config& config);

}  // namespace gfpulse::host
