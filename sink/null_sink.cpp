#include "sink/null_sink.hpp"

#include <utility>

#include "sink/pulse/tally.hpp"

namespace gfpulse::sink {

NullSink::NullSink(std::string led_root) : leds_(std::in_place, "", std::move(led_root)) {}

Error NullSink::write(pulse::Bytes bytes) {
  const pulse::Tally tally = pulse::tally(bytes);
  bytes_ += std::ssize(bytes);
  for (const Axis axis : all_axes) {
    position_[axis] += tally.net_steps[axis];
  }
  return ok;
}

Error NullSink::seek(Clear what) {
  if (what != Clear::position) {
    bytes_ = 0;
  }
  if (what != Clear::ring) {
    position_ = {};
  }
  return ok;
}

// With nothing left to play, a run lasts for as long as more is promised.
Error NullSink::set(Attribute attribute, std::int64_t value) {
  if (attribute == Attribute::run) {
    state_ = State::running;
  } else if (attribute == Attribute::stop || attribute == Attribute::halt ||
             (attribute == Attribute::streaming && value == 0)) {
    state_ = State::idle;
  } else if (is_led(attribute) && leds_) {
    leds_->write(attribute, value);
  }
  return ok;
}

Reading<Counters> NullSink::counters() { return {.value = Counters::of(position_, bytes_, bytes_)}; }

}  // namespace gfpulse::sink
