#pragma once

#include <pthread.h>

#include "controller/host/logger.hpp"

namespace gfpulse::host {

// Locked memory holds each thread's whole stack. Call this before any thread starts.
void use_small_stacks();

// Keeps the stream fed on a busy machine: real-time priority for the feeder, a larger share of the processor
// for the calling thread, and no page of the program left to be fetched from flash. What is refused is
// logged.
void claim_priority(pthread_t feeder, const Logger& log);

}  // namespace gfpulse::host
