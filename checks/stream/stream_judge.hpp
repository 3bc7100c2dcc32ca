#pragma once

#include <vector>

#include "checks/stream/acceleration_scan.hpp"
#include "checks/stream/burst_scan.hpp"
#include "checks/stream/power_scan.hpp"
#include "checks/stream/rest_scan.hpp"

namespace gfpulse::checks {

// Judges the stream rules and takes the stream's figures, in one pass and in constant memory.
class StreamJudge {
 public:
  // `setup` must outlive the judge. The accelerations are given apart, since a job may raise them.
  StreamJudge(const Setup& setup, const PerAxis<double>& acceleration_mm_s2);

  void feed(pulse::Bytes bytes);
  std::vector<Case> finish();  // In the order of stream_rules().

  const StreamFigures& figures() const { return figures_; }  // Complete after finish().

  // The findings so far, for a caller that knows more about them.
  template <class Visit>
  void for_each_findings(Visit visit) {
    for (Findings* findings :
         {&power_.fire_before_power, &power_.adjacent_power, &power_.fire_at_zero_duty,
          &bursts_[x_axis].bursts, &bursts_[y_axis].bursts, &bursts_[z_axis].bursts, &acceleration_.jolts}) {
      visit(*findings);
    }
  }

 private:
  void scan_ticks();
  std::vector<Case> cases();
  void widen_box(Axis axis);
  Findings bursts_in_order();

  Window window_;
  const Setup& setup_;
  StreamFigures figures_;
  PowerScan power_;
  LitRunScan lit_runs_;
  FarFireScan far_fire_;
  PerAxis<BurstScan> bursts_;
  AccelerationScan acceleration_;
};

}  // namespace gfpulse::checks
