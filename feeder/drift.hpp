#pragma once

#include <cstdint>
#include <optional>

#include "feeder/device.hpp"
#include "feeder/options.hpp"

namespace gfpulse::feeder {

// Keeps the device's queue at its depth although the device's clock is not ours. It notes a byte as it is
// written, and looks at the play head when that byte is due to play. Near that byte, bytes and ticks are
// nearly the same, however many power bytes the queue holds.
class Drift {
 public:
  explicit Drift(const Options& options) : rate_(options.tick_rate), depth_(options.depth) {}

  // A device run begins.
  void restart(Instant now);

  // After a pass: the next byte to be written is due then.
  void note(Instant now, const Device& device, Instant next_due);

  // Before a pass: by how much the schedule must move, if it must. Negative is earlier.
  [[nodiscard]] std::optional<Duration> correction(Instant now, const Device& device);

  [[nodiscard]] Instant next_deadline() const { return probe_ ? probe_->plays_at : next_note_; }

 private:
  struct Probe {
    std::int64_t byte;
    Instant plays_at;
  };

  TickRate rate_;
  Duration depth_;
  Instant next_note_ = never;
  std::optional<Probe> probe_;
};

}  // namespace gfpulse::feeder
