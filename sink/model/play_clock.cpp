#include "sink/model/play_clock.hpp"

#include <algorithm>

namespace gfpulse::sink {
namespace {

constexpr std::int64_t million = 1'000'000;
constexpr std::chrono::milliseconds ramp_step{10};
constexpr std::int64_t ramp_floor_hertz = 900;

// In two parts, because nanoseconds times a million overflows within hours.
constexpr Duration scaled(Duration duration, std::int64_t times, std::int64_t over) {
  return duration / over * times + duration % over * times / over;
}

}  // namespace

PlayClock::PlayClock(Instant start, std::int64_t hertz, std::int64_t error_ppm)
    : since_(start), rate_{hertz}, error_ppm_(error_ppm) {}

Duration PlayClock::own_time(Instant now) const {
  return scaled(now - since_, million + error_ppm_, million) + head_start_;
}

Ticks PlayClock::ticks_by(Instant now) const { return ticks_before_ + rate_.ticks_in(own_time(now)); }

Instant PlayClock::time_of(Ticks tick) const {
  return since_ + scaled(rate_.time_of(tick - ticks_before_) - head_start_, million, million + error_ppm_);
}

void PlayClock::start_ramp(Instant now, std::int64_t ramp_rate) {
  if (next_change_ == never) {
    next_change_ = now + ramp_step;
    hertz_per_step_ = ramp_rate / 100;
  }
}

bool PlayClock::slow_down() {
  if (rate_.hertz <= ramp_floor_hertz) {
    return false;
  }
  const Ticks raised = ticks_by(next_change_);
  const Duration part_of_tick = own_time(next_change_) - rate_.time_of(raised - ticks_before_);
  const TickRate slower{std::max(rate_.hertz - hertz_per_step_, ramp_floor_hertz)};
  head_start_ = scaled(part_of_tick, rate_.hertz, slower.hertz);
  ticks_before_ = raised;
  rate_ = slower;
  since_ = next_change_;
  next_change_ += ramp_step;
  return true;
}

}  // namespace gfpulse::sink
