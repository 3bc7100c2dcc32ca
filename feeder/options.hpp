#pragma once

#include <chrono>

#include "sink/pulse/time.hpp"

namespace gfpulse::feeder {

// The defaults are those of the null sink on the wall clock.
struct Options {
  TickRate tick_rate{112640};
  int microsteps = 32;

  // How far written ticks lead played ones. Seven eighths of it is how late the producer may be.
  Duration depth = std::chrono::milliseconds(200);
  // How often to write: under 1000 ticks' worth live, since FIRE is gated as it is written, and 100 ms
  // offline. Half the depth applies if that is less.
  Duration pass_period = std::chrono::milliseconds(7);

  bool inherited = false;  // The supervisor holds the device open, and it alone switches the rail.
  Duration rail_settle{};  // Otherwise the rail is first turned off for this long, if at all.

  bool motors_released = false;
  bool watches_emission = false;  // Reads the light sensor once a second while the latch is locked.
};

}  // namespace gfpulse::feeder
