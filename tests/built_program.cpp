#include "built_program.hpp"

#include <fstream>
#include <stdexcept>
#include <string>

namespace gfpulse::tests {

std::filesystem::path built_program(std::string_view name) {
  const std::filesystem::path programs = std::filesystem::canonical("/proc/self/exe").parent_path();
  const std::filesystem::path build = programs.parent_path();
  std::filesystem::path program = programs / name;
  const std::string advice = ": run `cmake --build " + build.string() + "`, or `./dev test`";
  if (!exists(program)) {
    throw std::runtime_error(program.string() + " is missing" + advice);
  }

  std::ifstream sources(build / "sources.txt");
  for (std::string source; std::getline(sources, source);) {
    if (!std::filesystem::exists(source) ||
        std::filesystem::last_write_time(source) > last_write_time(program)) {
      throw std::runtime_error(program.string().append(" is older than ").append(source).append(advice));
    }
  }
  return program;
}

}  // namespace gfpulse::tests
