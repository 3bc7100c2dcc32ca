#include "bench/cli/inputs.hpp"

#include <fmt/core.h>

#include <stdexcept>
#include <system_error>

#include "controller/host/posix/files.hpp"

namespace gfpulse::cli {
namespace {

constexpr std::size_t most_configuration_bytes = std::size_t{1} << 20;

std::string read_input(const std::string& path, std::size_t limit, std::string_view kind) {
  try {
    return posix::read_file(path == "-" ? "/dev/stdin" : path, limit);
  } catch (const std::system_error& error) {
    if (error.code() == std::errc::file_too_large) {
      throw std::runtime_error(fmt::format("{}: a {} may hold at most {} MiB", path, kind, limit >> 20));
    }
    throw std::runtime_error(fmt::format("cannot read the {} {}: {}", kind, path, error.code().message()));
  }
}

}  // namespace

std::string load_job(const std::string& path) { return read_input(path, most_job_bytes, "job"); }

Configuration load_configuration(const std::string& path) {
  if (path.empty()) {
    return {};
  }
  std::string text = read_input(path, most_configuration_bytes, "configuration");
  config::ParsedConfig parsed = config::parse_config(text);
  if (!parsed.complaints.empty()) {
    const config::Complaint& first = parsed.complaints.front();
    throw std::runtime_error(fmt::format("{}, line {}: {}", path, first.line, first.text));
  }
  return {std::move(text), std::move(parsed.config)};
}

}  // namespace gfpulse::cli
