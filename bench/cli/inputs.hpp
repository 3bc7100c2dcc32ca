#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "controller/config/config.hpp"

// The files that a user names. Each function throws std::runtime_error with a message that is fit to print.
namespace gfpulse::cli {

inline constexpr std::size_t most_job_bytes = std::size_t{256} << 20;

// A job's text. "-" is standard input.
std::string load_job(const std::string& path);

std::string load_drill_file(const std::string& path);

struct Configuration {
  std::string text;
  config::Config values;
};

// The file of --conf, or the machine's defaults for an empty path. A bad value is an error.
Configuration load_configuration(const std::string& path);

// Refuses an output that would overwrite an input or another output, and two claims on standard input or
// output. Empty paths are not looked at.
void require_apart(const std::vector<std::string>& inputs, const std::vector<std::string>& outputs);

}  // namespace gfpulse::cli
