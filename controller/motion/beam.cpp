#include "controller/motion/beam.hpp"

#include <cmath>

namespace gfpulse::motion {

void Beam::arm(const config::LaserKeys& keys) {
  const auto scaled = [&](int factory_ticks) {
    const double ticks =
        static_cast<double>(factory_ticks * tick_rate_.hertz) / config::factory_tick_rate.hertz;
    return std::max(static_cast<int>(std::lround(ticks)), 1);
  };
  model_ = keys.model;
  period_ = scaled(keys.pulse_ticks);
  shortest_burst_ = std::min(scaled(keys.pulse_min_ticks), period_);
  edge_.assign(static_cast<std::size_t>(period_), pulse::fire_bit);
  edge_.resize(2 * edge_.size(), pulse::dark);
  fired_ = false;
  forget_rhythm();
}

void Beam::permit(bool permitted) {
  if (permitted != this->permitted()) {
    permit_ = permitted ? ++permits_given_ : 0;
    queue_.valid_permit.store(permit_, std::memory_order_release);
    forget_rhythm();
  }
}

void Beam::lead_run(bool continues) {
  if (period_ != 0 && model_ == config::PowerModel::density) {
    duty_ = pulse::full_duty;
  }
  queue_.mark(0, feeder::Mark::Kind::duty, duty_);
  marked_permit_ = 0;  // A stop drops the queue, and the mark with it.
  if (!continues) {
    forget_rhythm();
  }
}

void Beam::paint_dark(std::span<pulse::Byte> ticks) {
  std::memset(ticks.data(), pulse::dark, ticks.size());
  forget_rhythm();
}

void Beam::forget_rhythm() {
  phase_ = 0;
  burst_ = 0;
  credit_ = 0;
}

}  // namespace gfpulse::motion
