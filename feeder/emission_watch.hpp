#pragma once

#include <utility>

#include "sink/pulse/time.hpp"
#include "sink/sink.hpp"

namespace gfpulse::feeder {

// Looks for light while the latch is locked.
class EmissionWatch {
 public:
  explicit EmissionWatch(sink::Sink& sink) : sink_(sink) {}

  // True when light is first sensed, and not again until it has gone.
  bool senses_light(Instant now, bool unlocked) {
    if (unlocked) {
      next_reading_ = never;
      lit_ = false;
    } else if (next_reading_ == never) {
      next_reading_ = now + afterglow;
    } else if (now >= next_reading_) {
      next_reading_ = now + std::chrono::seconds(1);
      if (const auto samples = sink_.get(sink::Attribute::laser_on_sampled)) {
        const bool was_lit = std::exchange(lit_, samples.value > 0);
        return lit_ && !was_lit;
      }
    }
    return false;
  }

  [[nodiscard]] Instant next_deadline() const { return next_reading_; }

 private:
  // The driver publishes each second's samples a second late, so a job's last light shows for two more.
  static constexpr Duration afterglow = std::chrono::seconds(3);

  sink::Sink& sink_;
  Instant next_reading_ = never;
  bool lit_ = false;
};

}  // namespace gfpulse::feeder
