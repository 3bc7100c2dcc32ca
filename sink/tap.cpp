#include "sink/tap.hpp"

#include <fmt/core.h>

#include <utility>

namespace gfpulse::sink {

Tap::Tap(Sink& inner, TapOptions options) : inner_(inner), options_(std::move(options)) {}

// A run's pad is written ahead of `streaming`, so the bytes since then measure its age without a clock.
Error Tap::write(pulse::Bytes bytes) {
  if (options_.write_stall > Duration::zero() && bytes_in_run_ > tick_hertz_ / 2) {
    options_.block(std::exchange(options_.write_stall, {}));
  }
  const Error error = inner_.write(bytes);
  if (error == ok) {
    bytes_in_run_ += streaming_ ? std::ssize(bytes) : 0;
    if (options_.dump) {
      options_.dump(bytes);
    }
  }
  return error;
}

Error Tap::set(Attribute attribute, std::int64_t value) {
  const Error error = inner_.set(attribute, value);
  if (options_.attribute_log && !is_led(attribute)) {
    options_.attribute_log(fmt::format("{} {}", path_of(attribute), value));
  }
  if (attribute == Attribute::laser_latch) {
    log_latch_write(value != 0, error);
  } else if (attribute == Attribute::step_freq) {
    tick_hertz_ = value;
  } else if (attribute == Attribute::streaming) {
    streaming_ = value != 0;
    bytes_in_run_ = 0;
  }
  return error;
}

// The lock at start-up, and each one that only makes sure, would bury those that end a job.
void Tap::log_latch_write(bool lock, Error error) {
  if (!lock) {
    maybe_unlocked_ = true;
    log_latch(error == ok ? "unlock" : "unlock-failed");
  } else if (error != ok) {
    maybe_unlocked_ = true;
    log_latch("lock-failed");
  } else if (maybe_unlocked_.exchange(false)) {
    log_latch("lock");
  }
}

void Tap::log_latch(std::string_view word) const {
  if (options_.latch_log) {
    options_.latch_log(word);
  }
}

}  // namespace gfpulse::sink
