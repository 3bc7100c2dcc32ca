#include "checks/job/judging/speed_gauge.hpp"

#include <algorithm>
#include <utility>

#include "checks/job/reading/settings.hpp"

namespace gfpulse::checks::job {
namespace {

// Over less time than this, a step of rounding says more than the speed does.
constexpr Duration shortest_speed_span = std::chrono::milliseconds(5);

// Other chords, rounded to other steps, add up to a slightly different length.
constexpr double speed_doubt = 0.02;

}  // namespace

SpeedGauge::SpeedGauge(const Setup& setup)
    : shortest_span_(setup.mechanics.tick_rate.ticks_in(shortest_speed_span)),
      top_acceleration_(
          length_of(highest_accelerations(setup)) /
          static_cast<double>(setup.mechanics.tick_rate.hertz * setup.mechanics.tick_rate.hertz)) {}

SpeedRange SpeedGauge::measure(const Piece& piece) {
  if (piece.opens_passage) {
    milestones_.assign(1, {piece.first_tick(), 0, piece.step_mm});
  }
  const Milestone now{piece.end_tick(), milestones_.back().distance_mm + piece.distance_mm, piece.step_mm};
  while (milestones_.size() > 1 && now.tick - milestones_[1].tick >= shortest_span_) {
    milestones_.pop_front();
  }
  const Milestone& then = milestones_.front();
  if (std::exchange(acceleration_, piece.acceleration) != piece.acceleration) {
    acceleration_since_ = piece.first_tick();
  }
  const double acceleration = acceleration_since_ <= then.tick ? acceleration_ : top_acceleration_;
  const auto ticks = static_cast<double>(now.tick - then.tick);
  const double mean = (now.distance_mm - then.distance_mm) / ticks;
  const double doubt = (now.step_mm + then.step_mm) / ticks + speed_doubt * mean + acceleration * ticks / 2;
  milestones_.push_back(now);

  const double high = std::clamp(mean + doubt, 0.0, piece.top_speed);
  return {std::clamp(mean - doubt, 0.0, high), high};
}

}  // namespace gfpulse::checks::job
