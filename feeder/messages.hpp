#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "sink/pulse/axes.hpp"
#include "sink/pulse/time.hpp"

// What the controller asks of the feeder, and what it hears back. Ticks themselves go through the TickQueue.
namespace gfpulse::feeder {

// A `begin` mark is in the queue. Answered by Pace.
struct Wake {};

// Locks the latch at once, also while a write is stuck, and voids every Unlock asked for before it.
struct Lock {};

// Answered by Unlocked, unless a Lock overtakes it.
struct Unlock {
  std::int64_t generation;
};

// Stops the device at once, also while a write is stuck, and drops the queue. Answered by Settled; the
// producer pushes nothing until then.
struct Stop {};

// Acknowledges Interrupted, and drops the queue. Answered by Settled; the producer pushes nothing until then.
struct Recover {};

// Each of these is sent at rest, and answered by one Done.
enum class Chore {
  probe_head,       // Fails if there is no head.
  zero_counters,    // Settled counts from here on.
  release_motors,   // No current in X and Y, until `energize_motors`.
  energize_motors,  // Their hold current again.
  lend_device,      // The homing command drives the device, until `retake_device`.
  retake_device,    // Start-up again.
};

enum class Lamp { dark, breathing, solid };

// The cooling service is gone: turn the heater off and, if `fans`, run the fans.
struct CoolingFallback {
  bool fans;
};

// Runs the exit sequence. Answered by Finished.
struct Finish {};

using Command = std::variant<Wake, Lock, Unlock, Stop, Recover, Chore, Lamp, CoolingFallback, Finish>;

// The queue's tick `tick` is to be written at `due`, and the others at the tick rate around it. Sent when a
// run starts, and again whenever the device's clock has drifted. Runs count from 1, one for each `begin`.
struct Pace {
  std::int64_t run;
  Ticks tick;
  Instant due;
};

// Everything up to the end of this run has been played, and the device is idle.
struct Played {
  std::int64_t run;
};

struct Unlocked {
  std::int64_t generation;
  bool succeeded;
};

// The feeder has ended the stream dark, and writes nothing more until Recover or Stop.
struct Interrupted {
  enum class Cause {
    late_producer,  // The queue stayed empty for longer than the device could cover.
    fault,          // An underrun, a refused call, a foreign stop. The feeder has locked the latch.
  };

  Cause cause;
  Duration behind;     // For `late_producer`.
  std::string detail;  // For the log.
};

// The device is still and its ring is empty. `played` is empty if the counters cannot be read.
struct Settled {
  std::optional<Steps> played;
};

struct Done {
  Chore chore;
  bool succeeded;
};

// The light was sensed although the latch has long been locked. The feeder has locked it again.
struct Emission {};

// Steps may have been lost: an unarmed run met an underrun left by someone else, and goes ahead; or the
// device stopped dead on its way to Settled, which follows.
struct PositionDoubted {};

struct Finished {};

using Report =
    std::variant<Pace, Played, Unlocked, Interrupted, Settled, Done, Emission, PositionDoubted, Finished>;

}  // namespace gfpulse::feeder
