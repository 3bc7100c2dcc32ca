#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "checks/result.hpp"
#include "checks/rule.hpp"
#include "checks/setup.hpp"
#include "checks/stream/masks.hpp"

namespace gfpulse::checks {

// Judges acceleration from the steps alone, so it needs no job. `setup` must outlive it.
class AccelerationJudge {
 public:
  explicit AccelerationJudge(const Setup& setup);

  void feed(const Batch& batch);
  Case finish();

 private:
  static constexpr std::size_t samples_per_half = 5;
  static constexpr std::size_t window_samples = 2 * samples_per_half + 1;

  struct Sample {
    std::int64_t offset;
    Ticks tick;
    Steps moved;
    bool after_power;  // A power byte came since the sample before.
  };

  void count(const Block& block, Mask within);
  void take_sample(std::int64_t offset);
  void judge_window();
  const Sample& in_window(std::size_t index) const;
  bool window_is_straight() const;
  double mean_speed(std::size_t first) const;
  void compare(std::optional<Axis> axis, double measured, double limit);

  const Setup& setup_;
  Ticks sample_ticks_;
  Ticks ticks_to_sample_;
  std::int64_t offset_ = 0;
  Sample next_{};
  std::array<Sample, 16> samples_{};  // A ring.
  std::size_t taken_ = 1;
  std::size_t taken_in_run_ = 1;
  bool moved_ = false;
  Ticks quiet_until_ = 0;  // One jolt is one finding, however many windows hold it.
  Findings findings_;
};

Rule acceleration_rule();

}  // namespace gfpulse::checks
