#include "bench/drill/record/trace.hpp"

#include <algorithm>
#include <stdexcept>

namespace gfpulse::drill {
namespace {

constexpr std::size_t most_stands = 4'000'000;  // A quarter of a gigabyte.

}  // namespace

void Trace::catch_up(pulse::Bytes stream) {
  Stand stand = stands_.back();
  for (const pulse::Byte byte : stream.subspan(decoded_)) {
    if (pulse::is_power(byte)) {
      duty_ = static_cast<std::uint8_t>(pulse::duty_of(byte));
      continue;
    }
    if (pulse::steps(byte)) {
      if (stands_.size() >= most_stands) {
        throw std::length_error("a drill that looks at its stream may take at most 4 million steps");
      }
      stands_.back() = stand;
      stands_.emplace_back();
      stand = {.first_tick = stand.first_tick + stand.ticks, .step = byte, .moved = stand.moved};
      for (const Axis axis : all_axes) {
        stand.moved[axis] += pulse::motion_of(byte, axis);
      }
    }
    if (pulse::fires(byte)) {
      stand.last_fire = stand.first_tick + stand.ticks;
      stand.first_fire = stand.fire_ticks++ == 0 ? stand.last_fire : stand.first_fire;
      stand.lowest_duty = std::min(stand.lowest_duty, duty_);
      stand.highest_duty = std::max(stand.highest_duty, duty_);
    }
    ++stand.ticks;
  }
  stands_.back() = stand;
  decoded_ = stream.size();
}

std::size_t Trace::cut() {
  const Stand last = stands_.back();
  stands_.push_back({.first_tick = last.first_tick + last.ticks, .moved = last.moved});
  return stands_.size() - 1;
}

}  // namespace gfpulse::drill
