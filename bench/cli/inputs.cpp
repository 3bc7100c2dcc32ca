#include "bench/cli/inputs.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <stdexcept>
#include <system_error>

#include "bench/drill/loader.hpp"
#include "controller/host/posix/files.hpp"

namespace gfpulse::cli {
namespace {

constexpr std::size_t most_job_bytes = std::size_t{256} << 20;
constexpr std::size_t most_configuration_bytes = std::size_t{1} << 20;

std::string read_within(const std::string& path, std::size_t limit, std::string_view kind) {
  try {
    // Opening /dev/stdin would fail for a socket, and would take a file from its start again.
    return path == "-" ? posix::read_to_end(STDIN_FILENO, limit, path) : posix::read_file(path, limit);
  } catch (const std::system_error& error) {
    if (error.code() == std::errc::file_too_large) {
      throw std::runtime_error(fmt::format("{}: a {} may hold at most {} MiB", path, kind, limit >> 20));
    }
    throw std::runtime_error(fmt::format("cannot read the {} {}: {}", kind, path, error.code().message()));
  }
}

std::string read_input(const std::string& path, std::size_t limit, std::string_view kind) {
  std::string text = read_within(path, limit, kind);
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    throw std::runtime_error(fmt::format("the {} {} is UTF-16; save it as UTF-8 or ASCII", kind, path));
  }
  if (const std::size_t zero = text.find('\0'); zero != std::string::npos) {
    throw std::runtime_error(fmt::format(
        "the {} {} is not plain text: byte {} is zero, as in UTF-16 or a binary file", kind, path, zero));
  }
  return text;
}

}  // namespace

std::string load_job(const std::string& path) { return read_input(path, most_job_bytes, "job"); }

std::string load_drill_file(const std::string& path) {
  return read_input(path, drill::most_drill_bytes, "drill file");
}

Machine load_machine(const MachineOptions& options) {
  std::string text =
      options.conf.empty() ? "" : read_input(options.conf, most_configuration_bytes, "configuration");
  const config::ParsedConfig parsed = config::parse_config(text);
  if (!parsed.complaints.empty()) {
    const config::Complaint& first = parsed.complaints.front();
    throw std::runtime_error(fmt::format("{}, line {}: {}", options.conf, first.line, first.text));
  }
  checks::Setup setup = checks::Setup::of(parsed.config);
  setup.start_mm = {options.start_mm[x_axis], options.start_mm[y_axis], 0};
  return {std::move(text), std::move(setup)};
}

}  // namespace gfpulse::cli
