#pragma once

#include <chrono>
#include <optional>

#include "controller/interface/options.hpp"
#include "sink/pulse/time.hpp"

// What can be chosen about a simulated machine.
namespace gfpulse::sim {

enum class SinkKind { model, null };

// Of the integer in the switches file. Not those of sink/switch_bits.hpp, so that a drill notices a wrong
// one.
inline constexpr int button_down_bit = 1 << 2;
inline constexpr int lid_closed_bit = 1 << 3;
inline constexpr int interlock_open_bit = 1 << 5;

// What a process is started with.
struct Launch {
  controller::Options options;        // Its tick rate is replaced by that of the configuration file,
  std::optional<TickRate> tick_rate;  // or by this one: GFSINK_RATE.
  Duration stride = std::chrono::milliseconds(100);  // The longest jump in motion. No byte depends on it.
  Duration depth = std::chrono::milliseconds(200);   // GFSINK_DEPTH_MS
  Duration write_stall{};                            // GFSINK_WRITE_STALL_MS
};

// How the pretend homing command behaves.
struct HomingCommand {
  std::optional<Duration> takes = std::chrono::milliseconds(200);  // Nothing: it hangs.
  bool succeeds = true;
  bool ignores_sigterm = false;
};

}  // namespace gfpulse::sim
