#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "checks/job/job_judge.hpp"
#include "checks/setup.hpp"
#include "controller/gcode/actions.hpp"
#include "controller/text/lines.hpp"

namespace gfpulse::checks::job {

// Gathers a job's figures and warnings while it is read.
class Survey {
 public:
  explicit Survey(const Setup& setup);

  void see_line(const text::Line& line);  // The calls below speak of this line.
  void see_dwell(double seconds);
  void see_travel(const Point& from, const Point& to, const gcode::Travel& travel, double max_s);
  void see_firing_move() { fires_ = true; }

  // `explain` says why, and runs only if the finding is kept.
  template <class Explain>
  void see_refusal(Explain&& explain) {
    figures_.refused.add([&] { return finding(explain()); });
    look_for_fan_codes();
  }

  const JobFigures& figures() const { return figures_; }
  std::vector<Finding> warnings() const;

 private:
  enum class Doubt {
    off_bed,
    larger_than_bed,
    above_scale,
    fan_code,
    dwell,
    realtime,
    hot_spot,
    lens,
    count
  };

  Finding finding(std::string message) const;
  template <class Describe>
  void raise(Doubt doubt, Describe&& describe);
  void look_for_fan_codes();
  void see_target(const Point& from, const Point& to);
  void see_cut(const Point& from, const Point& to, const gcode::Travel& travel, double max_s);
  std::optional<Finding> doubt_about_power() const;

  const Setup& setup_;
  text::Line line_{};
  JobFigures figures_;
  std::optional<Bounds> extent_;  // Of every move.
  bool fires_ = false;
  bool laser_was_on_ = false;
  std::optional<text::Line> first_cut_;
  text::Line strongest_line_{};
  double strongest_s_ = 0;
  double strongest_max_s_ = 0;
  std::array<Findings, static_cast<std::size_t>(Doubt::count)> doubts_;
  std::array<std::int64_t, static_cast<std::size_t>(Doubt::count)> doubted_lines_{};
};

}  // namespace gfpulse::checks::job
