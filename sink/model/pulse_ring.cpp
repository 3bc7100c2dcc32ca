#include "sink/model/pulse_ring.hpp"

#include <algorithm>

namespace gfpulse::sink {

void PulseRing::append(pulse::Bytes bytes) {
  // Dropping the played bytes moves the others, so wait until that is a small share of the work.
  if (std::ssize(bytes_) >= 8 * unplayed()) {
    bytes_.erase(bytes_.begin(), bytes_.end() - static_cast<std::ptrdiff_t>(unplayed()));
  }
  bytes_.insert(bytes_.end(), bytes.begin(), bytes.end());
  accepted_ += std::ssize(bytes);
}

void PulseRing::clear() {
  bytes_.clear();
  accepted_ = played_ = leftovers_ = 0;
}

PulseRing::Stretch PulseRing::play(std::int64_t most) {
  const std::int64_t count = std::min(most, unplayed());
  const pulse::Bytes bytes =
      pulse::Bytes(bytes_).last(static_cast<std::size_t>(unplayed())).first(static_cast<std::size_t>(count));
  Stretch stretch{.bytes = bytes, .tally = pulse::tally(bytes), .leftovers = std::min(count, leftovers_)};
  if (stretch.tally.power_bytes > 0) {
    stretch.discarded = follow_power_bytes(bytes);
  }
  if (stretch.tally.ticks > 0) {
    fire_level_ = pulse::fires(*std::find_if_not(bytes.rbegin(), bytes.rend(), pulse::is_power));
  }
  after_power_ = pulse::is_power(bytes.back());
  played_ += count;
  leftovers_ -= stretch.leftovers;
  ticks_in_run_ += stretch.tally.ticks + stretch.discarded;
  return stretch;
}

// Of power bytes in a row the first applies. Sets the duty, and returns how many did not.
std::int64_t PulseRing::follow_power_bytes(pulse::Bytes bytes) {
  std::uint32_t discarded = after_power_ && pulse::is_power(bytes.front()) ? 1 : 0;
  for (std::size_t i = 1; i < bytes.size(); ++i) {
    discarded += static_cast<std::uint32_t>(bytes[i - 1] & bytes[i]) / pulse::power_bit;
  }
  const auto last_power = std::find_if(bytes.rbegin(), bytes.rend(), pulse::is_power);
  const auto before_row = std::find_if_not(last_power, bytes.rend(), pulse::is_power);
  if (before_row != bytes.rend() || !after_power_) {
    duty_ = pulse::duty_of(*before_row.base());
  }
  return discarded;
}

void PulseRing::start_run() {
  ticks_in_run_ = 0;
  duty_ = pulse::full_duty;
}

void PulseRing::end_run(bool ran_dry) {
  fire_level_ = false;
  after_power_ = after_power_ && !ran_dry;
  mark_leftovers();
}

}  // namespace gfpulse::sink
