#pragma once

#include <cstddef>
#include <string>

#include "controller/config/config.hpp"

// The files that a user names. Each function throws std::runtime_error with a message that is fit to print.
namespace gfpulse::cli {

inline constexpr std::size_t most_job_bytes = std::size_t{256} << 20;

// A job's text. "-" is standard input.
std::string load_job(const std::string& path);

struct Configuration {
  std::string text;
  config::Config values;
};

// The file of --conf, or the machine's defaults for an empty path. A bad value is an error.
Configuration load_configuration(const std::string& path);

}  // namespace gfpulse::cli
