#pragma once

#include <filesystem>
#include <string_view>

namespace gfpulse::tests {

// The path of `gfpulse` or `gfcontroller` in this build. Tests do not build: if the program is missing or
// older than a source, this throws an error that names the command to run.
std::filesystem::path built_program(std::string_view name);

}  // namespace gfpulse::tests
