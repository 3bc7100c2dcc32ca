#pragma once

#include <cstdint>
#include <vector>

#include "sink/pulse/axes.hpp"

namespace gfpulse::checks {

// One thing that happened in the life of a controller process, as seen from outside it.
struct Moment {
  enum class Kind {
    // What the operator did.
    laser_asked,     // A line with M3 or M4 was sent.
    laser_answered,  // Such a line was answered, or lost to a reset.
    resume_asked,    // By `~`, or by a cooling verdict.
    resume_queued,   // By a `~` that may be read late, after an unlock for some other cause.
    press,

    // What the controller did.
    unlock,
    lock,
    window_closed,
    fire_written,
    trouble_reported,    // An alarm or a warning.
    position_reported,   // With the head at rest. `error` is that position less the played one.
    position_redefined,  // By a home, or because the controller says that it has lost count.
    process_ended,       // Of its own accord. A killed process is not asked to lock.

    // What the device did.
    run_began,
    power_played,
    fire_played,
    leftover_played,
    underrun,
    stopped,  // A run was cut short, whatever the cause.
  };

  Kind kind;
  std::int64_t when = 0;    // Never falls. Its unit is the witness's own.
  std::int64_t offset = 0;  // The length of the stream at the time.
  Steps error{};
};

struct Timeline {
  std::vector<Moment> moments;

  // What the witness could see. A rule that needs more is skipped.
  bool sees_latch = true;
  bool sees_device = true;

  bool has_button = true;  // Without one, the laser-on is its own press.

  // The stream and the other moments may be out of step by this much of `when`: a witness on the wall clock
  // reads them from different files.
  std::int64_t blur = 0;
};

}  // namespace gfpulse::checks
