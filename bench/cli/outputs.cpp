#include "bench/cli/outputs.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "checks/report/text.hpp"
#include "controller/host/posix/files.hpp"

namespace gfpulse::cli {
namespace {

// Devices and pipes can be shared: nothing in them is overwritten.
bool same_plain_file(const std::string& one, const std::string& other) {
  namespace fs = std::filesystem;
  if (one.empty() || other.empty()) {
    return false;
  }
  std::error_code unknown;
  return fs::exists(one, unknown)
             ? fs::is_regular_file(one, unknown) && fs::equivalent(one, other, unknown)
             : fs::absolute(one).lexically_normal() == fs::absolute(other).lexically_normal();
}

}  // namespace

void print(std::string_view text) { posix::write_all(STDOUT_FILENO, text, "standard output"); }

void complain(std::string_view message) {
  std::fprintf(stderr, "gfpulse: %s\n", checks::printable(message).c_str());
}

void write_output(const std::string& path, std::string_view text) {
  if (path == "-") {
    print(text);
    return;
  }
  try {
    posix::replace_file(path, text);
  } catch (const std::system_error& error) {
    throw std::system_error(error.code(), "cannot write " + path);
  }
}

void require_apart(const std::vector<std::string>& inputs, const std::vector<std::string>& outputs) {
  if (std::ranges::count(inputs, "-") > 1) {
    throw std::runtime_error("only one file can come from standard input");
  }
  if (std::ranges::count(outputs, "-") > 1) {
    throw std::runtime_error("only one file can go to standard output");
  }
  std::vector<std::string> taken = inputs;
  std::ranges::replace(taken, "-", "/dev/stdin");  // It may be a file.
  for (const std::string& output : outputs) {
    if (output == "-") {
      continue;
    }
    if (std::ranges::any_of(taken, [&](const std::string& path) { return same_plain_file(output, path); })) {
      throw std::runtime_error(fmt::format("{} is named twice, and would be overwritten", output));
    }
    taken.push_back(output);
  }
}

KeptFolder::KeptFolder(const std::string& named, std::string temporary_prefix)
    : path_(named), temporary_prefix_(std::move(temporary_prefix)) {
  std::error_code error;
  if (!named.empty() && !std::filesystem::create_directories(path_, error) && error) {
    throw std::system_error(error, "cannot make the folder " + named);
  }
}

const std::filesystem::path& KeptFolder::path() {
  if (path_.empty()) {
    posix::ScratchFolder scratch(temporary_prefix_);
    scratch.keep();
    path_ = scratch.path();
  }
  return path_;
}

}  // namespace gfpulse::cli
