#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "checks/job/figures.hpp"
#include "checks/setup.hpp"
#include "controller/gcode/actions.hpp"
#include "controller/text/lines.hpp"

namespace gfpulse::checks::job {

// Gathers a job's figures and warnings while it is read.
class Survey {
 public:
  explicit Survey(const Setup& setup) : setup_(setup) {}

  void see_line(const text::Line& line);  // The calls below speak of this line.
  void see_dwell(double seconds);
  void see_travel(const Point& from, const Point& to, const gcode::Travel& travel, double max_s);
  void see_firing_move() { fires_ = true; }
  void see_tray_shift(double shift_mm) { tray_shift_mm_ = shift_mm; }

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

  // The lines that raise one doubt.
  struct Tally {
    Finding first;
    std::int64_t lines = 0;
    std::int64_t last_line = 0;
  };

  struct StrongestCut {
    text::Line line{};
    double s = 0;
    double max_s = 0;  // $30 at the time.
  };

  Finding finding(std::string message) const;
  template <class Describe>
  void raise(Doubt doubt, Describe&& describe);
  void look_for_fan_codes();
  void see_place_on_bed(const Point& to);
  void see_focus(double z);
  void see_cut(const Point& from, const Point& to, const gcode::Travel& travel, double max_s);
  std::optional<Finding> doubt_about_power() const;

  const Setup& setup_;
  text::Line line_{};
  JobFigures figures_;
  std::optional<Bounds> extent_;  // Of every move.
  double tray_shift_mm_ = 0;
  bool fires_ = false;
  bool laser_was_on_ = false;
  std::optional<text::Line> first_cut_;
  StrongestCut strongest_;
  std::array<Tally, static_cast<std::size_t>(Doubt::count)> doubts_;
};

}  // namespace gfpulse::checks::job
