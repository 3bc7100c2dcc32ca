#include "checks/views/trace.hpp"

#include <algorithm>

namespace gfpulse::views {
namespace {

Trace::Sample merged(const Trace::Sample& first, const Trace::Sample& second) {
  const auto both = [](Trace::Extremes a, Trace::Extremes b) {
    return Trace::Extremes{std::min(a.least, b.least), std::max(a.most, b.most)};
  };
  return {both(first.speed_mm_s, second.speed_mm_s), both(first.power, second.power), first.position};
}

}  // namespace

Trace::Trace(const checks::Setup& setup)
    : plane_(setup),
      hertz_(static_cast<double>(setup.mechanics.tick_rate.hertz)),
      shortest_gap_(setup.mechanics.tick_rate.ticks_in(shortest_stand)),
      measure_ticks_(std::max<Ticks>(setup.mechanics.tick_rate.hertz / 100, checks::block_bytes)),
      due_(measure_ticks_) {}

void Trace::measure(const Mark& mark) {
  const Ticks ticks = mark.tick - measured_.tick;
  const Xy from = plane_.at(measured_.moved);
  const auto speed = static_cast<float>((plane_.at(mark.moved) - from).length() / seconds(ticks));
  const auto power = static_cast<float>(energy_ticks_ / static_cast<double>(ticks));
  const Sample sample{{speed, speed}, {power, power}, from};
  measured_ = mark;
  energy_ticks_ = 0;
  due_ += measure_ticks_;

  if (measures_++ % measures_per_sample_ != 0) {
    samples_.back() = merged(samples_.back(), sample);
    return;
  }
  if (samples_.size() == most_samples) {
    for (std::size_t index = 0; index < most_samples / 2; ++index) {
      samples_[index] = merged(samples_[2 * index], samples_[2 * index + 1]);
    }
    samples_.resize(most_samples / 2);
    measures_per_sample_ *= 2;
  }
  samples_.push_back(sample);
}

void Trace::finish(const Mark& mark) {
  note_gap(mark.tick);

  // Over a few ticks, a single step would read as a burst of speed.
  if (mark.tick - measured_.tick >= measure_ticks_ / 2) {
    measure(mark);
  }
}

}  // namespace gfpulse::views
