#include "feeder/drift.hpp"

#include <algorithm>
#include <utility>

namespace gfpulse::feeder {
namespace {

// At the default depth: a look every 1.6 s, in which 2000 ppm come to 3.2 ms. Under 1 ms is left alone, and
// no reading, which a preemption may have spoiled, moves the schedule by more than 5 ms.
constexpr int depths_between_notes = 8;
constexpr int tolerances_in_depth = 200;
constexpr int largest_corrections_in_depth = 40;

}  // namespace

void Drift::restart(Instant now) {
  probe_.reset();
  next_note_ = now + depth_ * depths_between_notes;
}

void Drift::note(Instant now, const Device& device, Instant next_due) {
  if (!probe_ && now >= next_note_) {
    restart(now);
    probe_ = {device.bytes_written(), next_due + depth_};
  }
}

std::optional<Duration> Drift::correction(Instant now, const Device& device) {
  if (!probe_ || now < probe_->plays_at) {
    return std::nullopt;
  }
  const Probe probe = *std::exchange(probe_, std::nullopt);
  const auto [error, counters] = device.sink().counters();
  // A sink that has played all that it was given keeps no queue, and has no clock of its own.
  if (error != sink::ok || counters.bytes_played == static_cast<std::uint32_t>(device.bytes_written())) {
    return std::nullopt;
  }
  const auto bytes_past_probe = static_cast<std::int32_t>(counters.bytes_played - probe.byte);  // It wraps.
  const Duration lag = now - probe.plays_at - rate_.time_of(bytes_past_probe);
  if (std::chrono::abs(lag) < std::max(depth_ / tolerances_in_depth, rate_.time_of(3))) {
    return std::nullopt;
  }
  const Duration most = depth_ / largest_corrections_in_depth;
  return std::clamp(lag, -most, most);
}

}  // namespace gfpulse::feeder
