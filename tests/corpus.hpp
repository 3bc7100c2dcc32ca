#pragma once

#include <cstdlib>
#include <filesystem>
#include <stdexcept>

namespace gfpulse::tests {

// A file or folder of the corpus. Its absence is an error, never a reason to skip.
inline std::filesystem::path corpus_path(const std::filesystem::path& name) {
  const char* const folder = std::getenv("GFPULSE_CORPUS");
  if (folder == nullptr || !std::filesystem::exists(folder / name)) {
    throw std::runtime_error("GFPULSE_CORPUS must name a folder that holds " + name.string());
  }
  return folder / name;
}

}  // namespace gfpulse::tests
