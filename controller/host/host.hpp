#pragma once

#include "controller/host/errors.hpp"
#include "controller/host/logger.hpp"
#include "controller/host/setup.hpp"

namespace gfpulse::host {

// Drives the controller and the feeder on the wall clock until they have finished. Throws ListenError or
// RecordError; any other exception means that they could not start. The latch is locked however it ends.
void run(const Setup& setup, const Logger& log);

}  // namespace gfpulse::host
