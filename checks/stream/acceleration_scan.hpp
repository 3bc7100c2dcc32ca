#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "checks/result.hpp"
#include "checks/setup.hpp"
#include "checks/stream/window.hpp"

namespace gfpulse::checks {

// Judges acceleration from the steps alone, so it needs no job: it compares the ways that the head covers in
// two spans of about 55 ms, one after the other.
class AccelerationScan {
 public:
  // `setup` must outlive the scan.
  AccelerationScan(const Setup& setup, const PerAxis<double>& limits_mm_s2);

  void scan(const Window& window);
  void finish(const StreamPlace& end);

  bool saw_motion() const { return moved_; }

  Findings jolts;

 private:
  static constexpr std::size_t samples_per_span = 6;
  static constexpr std::size_t samples_compared = 2 * samples_per_span + 1;

  using Spot = std::array<std::int64_t, 2>;  // X and Y, in steps.

  // Returns the fault, if the samples before this one show a new one.
  std::optional<std::string> take_sample();
  bool is_calm() const;
  std::optional<std::string> compare_spans() const;
  const Spot& sample(std::size_t index) const { return samples_[(oldest_ + index) % samples_.size()]; }
  bool path_is_straight() const;
  double way_from(std::size_t first) const;  // In steps, over one span.
  bool exceeds(double change_steps, double limit) const;

  const Setup& setup_;
  PerAxis<double> limits_mm_s2_;
  std::size_t blocks_per_sample_;
  double span_s_;
  double mm_s2_per_step_;  // Of difference between the ways covered in the two spans.
  bool may_stop_dead_;
  Spot calm_steps_{};  // A difference up to this is within the axis's limit.

  Spot head_{};
  std::size_t blocks_to_sample_;
  std::array<Spot, 16> samples_{};  // A ring.
  std::size_t oldest_ = 0;
  bool moved_ = false;
  std::size_t samples_since_fault_ = samples_compared;
};

}  // namespace gfpulse::checks
