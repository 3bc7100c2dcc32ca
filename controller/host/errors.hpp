#pragma once

#include <stdexcept>

// Why gfcontroller ends, where the exit status or the usage text tells it apart from any other failed start.
namespace gfpulse::host {

class UsageError : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

class ListenError : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The controller ran to its end, but the dump or a log of the sink could not be written in full.
class RecordError : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace gfpulse::host
