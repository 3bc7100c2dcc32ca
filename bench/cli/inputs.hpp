#pragma once

#include <array>
#include <string>

#include "checks/setup.hpp"

// The files that a user names. "-" is standard input. Each function throws std::runtime_error with a message
// that is fit to print.
namespace gfpulse::cli {

std::string load_job(const std::string& path);
std::string load_drill_file(const std::string& path);

struct MachineOptions {
  std::string conf;  // Empty for the machine's defaults.
  std::array<double, 2> start_mm{};
};

struct Machine {
  std::string configuration;  // The text of --conf.
  checks::Setup setup;
};

// A bad value in the configuration is an error.
Machine load_machine(const MachineOptions& options);

}  // namespace gfpulse::cli
