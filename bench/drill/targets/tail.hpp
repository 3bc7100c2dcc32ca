#pragma once

#include <filesystem>
#include <string>

#include "controller/host/posix/descriptor.hpp"

namespace gfpulse::drill {

// Follows a file that another process appends to, and that may not exist yet.
class Tail {
 public:
  Tail() = default;
  explicit Tail(std::filesystem::path path) : path_(std::move(path)) {}

  // What has been added since the last call.
  std::string read();
  void skip_to_end();

 private:
  bool open();

  std::filesystem::path path_;
  posix::Descriptor file_;
};

}  // namespace gfpulse::drill
