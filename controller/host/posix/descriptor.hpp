#pragma once

#include <cerrno>
#include <string>
#include <system_error>

#include "sink/board/descriptor.hpp"

namespace gfpulse::posix {

// Passes on the result of a system call, or throws its errno: "<what>: No such file or directory".
template <class Result>
Result checked(Result result, const std::string& what) {
  if (result < 0) {
    throw std::system_error(errno, std::generic_category(), what);
  }
  return result;
}

using sink::Descriptor;

}  // namespace gfpulse::posix
