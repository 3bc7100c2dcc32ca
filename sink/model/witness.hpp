#pragma once

#include <cstdint>
#include <functional>

#include "sink/pulse/tally.hpp"
#include "sink/pulse/time.hpp"

// What the device model saw, as against what a controller claims.
namespace gfpulse::sink {

enum class RunEnd {
  end_of_data,  // The ring emptied, as announced.
  underrun,     // The ring emptied while `streaming` was set.
  ramped,       // A stop ramp finished.
  halted,       // `halt`, `disable` or the dead-man.
  fault,
};

// Called in the order of events. Any may be empty, and none may call the model back.
struct Witness {
  std::function<void()> run_began;
  std::function<void(Instant, RunEnd)> run_ended;

  // Bytes as they reach the pins, less any FIRE that made no light.
  std::function<void(pulse::Bytes)> emitted;
};

// Totals since the model was made. No seek clears them.
struct Facts {
  pulse::Tally played;  // `net_steps` is where the head is, if no step was masked.
  Ticks lit_ticks = 0;  // Those of played.fire_ticks that made light.
  std::int64_t runs = 0;
  std::int64_t underruns = 0;  // Not those of Mishap::foreign_underrun.
  std::int64_t dead_man_trips = 0;
  std::int64_t calls_refused = 0;  // By an injected Refusal: proof that a drill reached it.

  // A sound controller leaves these at zero.
  std::int64_t runs_fired_before_power = 0;
  std::int64_t leftovers_replayed = 0;  // Bytes that one run left in the ring and a later one played.
  std::int64_t power_bytes_discarded = 0;
};

}  // namespace gfpulse::sink
