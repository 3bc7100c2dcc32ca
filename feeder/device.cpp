#include "feeder/device.hpp"

#include <fmt/core.h>

#include <array>
#include <utility>

namespace gfpulse::feeder {

Trouble trouble_with(std::string_view call, sink::Error error) {
  return error == sink::ok ? Trouble() : fmt::format("{}: {}", call, sink::describe(error));
}

Trouble trouble_with(sink::Attribute attribute, sink::Error error) {
  return trouble_with(sink::path_of(attribute), error);
}

Trouble Device::set(sink::Attribute attribute, std::int64_t value) {
  return trouble_with(attribute, sink_.set(attribute, value));
}

Trouble Device::adopt() {
  if (Trouble trouble = trouble_with("clearing the ring", clear_ring())) {
    return trouble;
  }
  const auto counters = sink_.counters();
  counted_ = counters.value.steps;
  saw_underrun();  // Those counted so far were not ours.
  ours_ = counters.error == sink::ok;
  return trouble_with(sink::Attribute::position, counters.error);
}

void Device::give_up() {
  played_steps();  // The last reading, before another process moves the counters.
  ours_ = false;
  sink_.close();
}

void Device::stop_at_once() {
  ++stops_pending_;
  if (ours_ && sink_.set(sink::Attribute::stop, 1) != sink::ok) {
    stop_missed_ = true;
  }
}

bool Device::acknowledge_stop() {
  --stops_pending_;
  return !stop_missed_.exchange(false);
}

// A stop from the other thread may reach the driver just ahead of this write, and so miss the run.
sink::Error Device::run() {
  const sink::Error error = sink_.set(sink::Attribute::run, 1);
  if (stop_pending()) {
    stop_missed_ = true;
  }
  return error;
}

sink::Error Device::append(pulse::Bytes bytes) {
  const sink::Error error = sink_.write(bytes);
  if (error == sink::ok) {
    bytes_written_ += std::ssize(bytes);
    ends_lit_ = pulse::fires(bytes.back());
  }
  return error;
}

sink::Error Device::darken() { return ends_lit_ ? append(std::array{pulse::dark}) : sink::ok; }

sink::Error Device::clear_ring() {
  const sink::Error error = sink_.seek(sink::Clear::ring);
  if (error == sink::ok) {
    bytes_written_ = 0;
    ends_lit_ = false;
  }
  return error;
}

Trouble Device::check_ring(std::int64_t unplayed) {
  const auto [error, actual] = sink_.counters();
  const auto expected = sink::Counters::of({}, bytes_written_ - unplayed, bytes_written_);
  if (error != sink::ok ||
      (actual.bytes_played == expected.bytes_played && actual.bytes_accepted == expected.bytes_accepted)) {
    return trouble_with(sink::Attribute::position, error);
  }
  return fmt::format(
      "residue in the ring: the device has played {} of {} bytes, and should have played {} of {}",
      actual.bytes_played, actual.bytes_accepted, expected.bytes_played, expected.bytes_accepted);
}

std::optional<Steps> Device::played_steps() {
  if (!ours_) {
    return played_;
  }
  const auto counters = sink_.counters();
  if (!counters) {
    return std::nullopt;
  }
  for (const Axis axis : all_axes) {
    const std::int64_t before = std::exchange(counted_[axis], counters.value.steps[axis]);
    played_[axis] += static_cast<std::int32_t>(counted_[axis] - before);  // The counters wrap.
  }
  return played_;
}

sink::Error Device::zero_steps() {
  const sink::Error error = sink_.seek(sink::Clear::position);
  if (error == sink::ok) {
    counted_ = {};
    played_ = {};
  }
  return error;
}

bool Device::saw_underrun() {
  const auto count = sink_.get(sink::Attribute::underruns);
  return count && std::exchange(underruns_, count.value).value_or(count.value) != count.value;
}

}  // namespace gfpulse::feeder
