#pragma once

#include <optional>

#include "feeder/device.hpp"

namespace gfpulse::feeder {

// Brings the device to rest with an empty ring, from whatever state, and reads where the head is.
class Settling {
 public:
  static constexpr Duration poll_period = std::chrono::milliseconds(10);
  static constexpr Duration patience = std::chrono::seconds(2);  // The stop ramp takes 240 ms.

  struct Outcome {
    std::optional<Steps> played;
    bool stopped_dead;  // With no ramp, so steps may have been lost.
  };

  Settling(Instant now, Device& device, bool owns_rail);

  // Writes `stop` or, failing that, `halt`.
  void stop();

  [[nodiscard]] std::optional<Outcome> advance(Instant now);
  [[nodiscard]] Instant next_deadline() const { return next_poll_; }

 private:
  bool clear_if_still();
  void halt();

  Device& device_;
  bool owns_rail_;
  Instant next_poll_;
  Instant give_up_at_;
  bool streaming_cleared_ = false;
  bool stopped_dead_ = false;
};

}  // namespace gfpulse::feeder
