#pragma once

#include <stdexcept>

#include "controller/host/logger.hpp"
#include "controller/host/setup.hpp"

namespace gfpulse::host {

class ListenError : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The controller ran to its end, but the dump or a log of the sink could not be written in full.
class RecordError : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Drives the controller and the feeder on the wall clock until they have finished. Any other exception than
// those above means that they could not start. The latch is locked however it ends.
void run(const Setup& setup, const Logger& log);

}  // namespace gfpulse::host
