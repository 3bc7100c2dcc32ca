#pragma once

#include <vector>

#include "checks/views/mark.hpp"
#include "checks/views/plane.hpp"

namespace gfpulse::views {

// Speed and power over time, each measured over 10 ms. Neighbouring samples merge as the stream grows, and
// keep their extremes, so a brief burst still shows in a long job.
class Trace {
 public:
  static constexpr std::size_t most_samples = 32768;
  static constexpr std::size_t most_gaps = 2000;

  struct Extremes {
    float least;
    float most;
  };

  struct Sample {
    Extremes speed_mm_s;
    Extremes power;  // FIRE density times duty, from 0 to 1.
    Xy position;     // At the start.
  };

  // The head stood dark, as it does at a hold and before each run.
  struct Gap {
    Ticks begin;
    Ticks end;
  };

  explicit Trace(const checks::Setup& setup);

  void add_energy(double full_power_ticks) { energy_ticks_ += full_power_ticks; }

  // Call after each block of the stream. It is `active` if it holds a step or FIRE.
  void reach(const Mark& mark, bool active) {
    if (active) {
      note_gap(reached_);
      idle_since_ = mark.tick;
    }
    reached_ = mark.tick;
    if (mark.tick >= due_) {
      measure(mark);
    }
  }

  void finish(const Mark& mark);

  const std::vector<Sample>& samples() const { return samples_; }
  const std::vector<Gap>& gaps() const { return gaps_; }
  Ticks sample_ticks() const { return measure_ticks_ * measures_per_sample_; }
  Ticks ticks() const { return reached_; }
  double seconds(Ticks ticks) const { return static_cast<double>(ticks) / hertz_; }

 private:
  void measure(const Mark& mark);

  void note_gap(Ticks end) {
    if (end - idle_since_ >= shortest_gap_ && gaps_.size() < most_gaps) {
      gaps_.push_back({idle_since_, end});
    }
  }

  Plane plane_;
  double hertz_;
  Ticks shortest_gap_;
  Ticks measure_ticks_;
  Ticks due_;
  std::int64_t measures_ = 0;
  std::int64_t measures_per_sample_ = 1;
  Mark measured_;
  double energy_ticks_ = 0;
  Ticks reached_ = 0;
  Ticks idle_since_ = 0;
  std::vector<Sample> samples_;
  std::vector<Gap> gaps_;
};

}  // namespace gfpulse::views
