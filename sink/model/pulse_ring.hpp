#pragma once

#include <cstdint>
#include <vector>

#include "sink/pulse/tally.hpp"

namespace gfpulse::sink {

// The device's ring, and the DMA script that plays it. It takes only as much memory as is queued.
class PulseRing {
 public:
  // The bytes are valid until the next `append` or `clear`.
  struct Stretch {
    pulse::Bytes bytes;
    pulse::Tally tally;
    std::int64_t discarded;  // Power bytes that follow another. Each costs a tick.
    std::int64_t leftovers;  // Bytes that were not meant for this run.
  };

  void append(pulse::Bytes bytes);
  void clear();

  // Plays `most` bytes, or all that there are. That takes `most` ticks at the most.
  Stretch play(std::int64_t most);

  void start_run();
  void end_run(bool ran_dry);
  // What is in the ring now was not meant for the next run.
  void mark_leftovers() { leftovers_ = unplayed(); }

  [[nodiscard]] std::int64_t unplayed() const { return accepted_ - played_; }
  [[nodiscard]] std::int64_t accepted() const { return accepted_; }
  [[nodiscard]] std::int64_t played() const { return played_; }
  [[nodiscard]] Ticks ticks_in_run() const { return ticks_in_run_; }
  [[nodiscard]] int duty() const { return duty_; }
  [[nodiscard]] bool fire_level() const { return fire_level_; }

 private:
  std::int64_t follow_power_bytes(pulse::Bytes bytes);

  std::vector<pulse::Byte> bytes_;  // The unplayed ones are the last.
  std::int64_t accepted_ = 0;
  std::int64_t played_ = 0;
  std::int64_t leftovers_ = 0;
  Ticks ticks_in_run_ = 0;
  int duty_ = pulse::full_duty;
  bool after_power_ = false;  // It survives a stop, a halt and a seek.
  bool fire_level_ = false;
};

}  // namespace gfpulse::sink
