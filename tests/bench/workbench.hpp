#pragma once

#include <fcntl.h>

#include <stdexcept>
#include <string>
#include <vector>

#include "built_program.hpp"
#include "controller/host/posix/files.hpp"
#include "controller/host/posix/process.hpp"

namespace gfpulse::tests {

struct Ran {
  int status;
  std::string output;
  std::string errors;
};

inline bool holds(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// A scratch folder in which programs run to their end.
struct Workbench {
  posix::ScratchFolder folder;

  void write(const std::string& name, std::string_view text) const {
    posix::replace_file(folder / name, text);
  }
  std::string read(const std::string& name) const { return posix::read_file(folder / name); }

  Ran execute(std::vector<std::string> arguments, const std::string& input_file = "/dev/null") const {
    const auto input = posix::open_file(folder / input_file, O_RDONLY);
    const auto output = posix::open_file(folder / "stdout", O_WRONLY | O_CREAT | O_TRUNC);
    const auto errors = posix::open_file(folder / "stderr", O_WRONLY | O_CREAT | O_TRUNC);
    const posix::Process process({.arguments = std::move(arguments),
                                  .folder = folder.path(),
                                  .input = input.get(),
                                  .output = output.get(),
                                  .errors = errors.get()});
    const auto ending = process.ending(std::chrono::minutes(5));
    if (!ending || !ending->status) {
      throw std::runtime_error("the program hung or was killed: " + read("stderr"));
    }
    return {*ending->status, read("stdout"), read("stderr")};
  }

  Ran gfpulse(std::vector<std::string> arguments, const std::string& input_file = "/dev/null") const {
    arguments.insert(arguments.begin(), built_program("gfpulse"));
    return execute(std::move(arguments), input_file);
  }
};

}  // namespace gfpulse::tests
