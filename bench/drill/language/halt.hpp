#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace gfpulse::drill {

// Ends a drill with an error. The type names the kind: "time-out", "crash" or "precondition".
struct Halt : std::runtime_error {
  Halt(std::string kind, const std::string& what) : std::runtime_error(what), type(std::move(kind)) {}

  std::string type;
};

}  // namespace gfpulse::drill
