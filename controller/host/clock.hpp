#pragma once

#include "sink/pulse/time.hpp"

namespace gfpulse::host {

// CLOCK_MONOTONIC, on which the cooling verdict and the homing deadline are stamped too.
using Clock = Instant::clock;

}  // namespace gfpulse::host
