#include "bench/cli/inputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <stdexcept>
#include <system_error>

#include "bench/drill/loader.hpp"
#include "controller/host/posix/files.hpp"

namespace gfpulse::cli {
namespace {

constexpr std::size_t most_configuration_bytes = std::size_t{1} << 20;

std::string read_within(const std::string& path, std::size_t limit, std::string_view kind) {
  try {
    return posix::read_file(path == "-" ? "/dev/stdin" : path, limit);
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

// Devices and pipes can be shared: nothing in them is overwritten.
bool same_plain_file(const std::string& one, const std::string& other) {
  namespace fs = std::filesystem;
  if (one.empty() || other.empty() || one == "-" || other == "-") {
    return false;
  }
  std::error_code unknown;
  return fs::exists(one, unknown)
             ? fs::is_regular_file(one, unknown) && fs::equivalent(one, other, unknown)
             : fs::absolute(one).lexically_normal() == fs::absolute(other).lexically_normal();
}

}  // namespace

std::string load_job(const std::string& path) { return read_input(path, most_job_bytes, "job"); }

std::string load_drill_file(const std::string& path) {
  return read_input(path, drill::most_drill_bytes, "drill file");
}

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

void require_apart(const std::vector<std::string>& inputs, const std::vector<std::string>& outputs) {
  if (std::ranges::count(inputs, "-") > 1) {
    throw std::runtime_error("only one file can come from standard input");
  }
  if (std::ranges::count(outputs, "-") > 1) {
    throw std::runtime_error("only one file can go to standard output");
  }
  std::vector<std::string> taken = inputs;
  for (const std::string& output : outputs) {
    if (std::ranges::any_of(taken, [&](const std::string& path) { return same_plain_file(output, path); })) {
      throw std::runtime_error(fmt::format("{} is named twice, and would be overwritten", output));
    }
    taken.push_back(output);
  }
}

}  // namespace gfpulse::cli
