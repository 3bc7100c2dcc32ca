#pragma once

#include <array>
#include <map>
#include <string>

#include "controller/interface/messages.hpp"
#include "sink/pulse/time.hpp"

namespace gfpulse::controller {

// What is fixed for the life of a controller.
struct Options {
  TickRate tick_rate = config::Mechanics{}.tick_rate;
  Duration lead = std::chrono::milliseconds(10);  // Of produced ticks over written ones.

  // A real machine: the analog model and a configured homing command are not honoured, and the laser
  // cannot arm without switches.
  bool hardware = false;
  bool has_switches = false;   // Without them the lid is closed, and a laser-on is its own consent.
  bool has_verdict = false;    // Without it cooling counts as healthy.
  bool posts_cooling = false;  // Someone is there for PostCooling. Implied by `has_verdict`.
  bool reports_state = false;  // Someone reads grbl.state and grbl.settings.
  bool soft_limits = true;     // Off where nobody knows where the head and the lens stand.
  bool console = false;        // The sender is standard input, where 0x06 ends the process.

  Duration producer_stall{};  // GFSINK_STALL_MS
  Duration package_code_timeout = std::chrono::seconds(30);
};

// The files that exist at start, of `boot_files`.
using BootFiles = std::map<File, std::string>;
inline constexpr std::array boot_files{File::config,    File::store,         File::store_beside,
                                       File::lens_mark, File::motors_marker, File::tray_marker};

}  // namespace gfpulse::controller
