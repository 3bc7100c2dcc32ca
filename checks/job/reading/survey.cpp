#include "checks/job/reading/survey.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "checks/job/reading/move.hpp"
#include "controller/gcode/comments.hpp"
#include "controller/gcode/dialect.hpp"
#include "controller/gcode/geometry.hpp"
#include "controller/text/text.hpp"

namespace gfpulse::checks::job {
namespace {

// At a millimetre a second the beam dwells on each spot long enough to char it.
constexpr double hot_spot_feed_mm_min = 60;

// No laser job waits this long on purpose, while 100 ms is a common dwell in Marlin's dialect.
constexpr double doubtful_dwell_s = 100;

// CAM programs round to three or four places, so a point on the edge may lie just outside.
constexpr double bed_margin_mm = 0.005;

void include(std::optional<Bounds>& bounds, const Point& point) {
  if (!bounds) {
    bounds = {point, point};
  }
  for (const Axis axis : all_axes) {
    bounds->low[axis] = std::min(bounds->low[axis], point[axis]);
    bounds->high[axis] = std::max(bounds->high[axis], point[axis]);
  }
}

// The first character inside a comment that a controller takes as a realtime command, or 0.
char realtime_in_comment(std::string_view text) {
  gcode::Comment open = gcode::Comment::none;
  for (const char c : text) {
    if (open != gcode::Comment::none && (c == '!' || c == '~' || c == '?')) {
      return c;
    }
    open = gcode::comment_after(c, open);
  }
  return 0;
}

std::string_view realtime_effect(char c) {
  if (c == '!') {
    return "holds the job";
  }
  return c == '~' ? "resumes a held job" : "asks for a status report";
}

}  // namespace

Finding Survey::finding(std::string message) const { return {std::move(message), {}, source_of(line_)}; }

template <class Describe>
void Survey::raise(Doubt doubt, Describe&& describe) {
  Tally& tally = doubts_[static_cast<std::size_t>(doubt)];
  if (std::exchange(tally.last_line, line_.number) != line_.number && tally.lines++ == 0) {
    tally.first = finding(describe());
  }
}

void Survey::see_line(const text::Line& line) {
  line_ = line;
  figures_.lines = line.number;
  if (const char c = realtime_in_comment(line.text); c != 0) {
    raise(Doubt::realtime, [&] {
      return fmt::format("a comment holds '{}', which {} if the sender passes it on", c, realtime_effect(c));
    });
  }
}

void Survey::look_for_fan_codes() {
  const std::string_view start = line_.text.substr(0, gcode::max_line_length);
  const std::string code = text::squeezed(gcode::without_comments(start));
  if (code.find("M106") != std::string::npos || code.find("M107") != std::string::npos) {
    raise(Doubt::fan_code, [] {
      return "M106 and M107 switch the laser in Marlin's dialect; "
             "export the job for Grbl, with M3, M4 and M5";
    });
  }
}

void Survey::see_dwell(double seconds) {
  if (seconds >= doubtful_dwell_s) {
    raise(Doubt::dwell, [&] {
      return fmt::format("the job dwells for {:g} s; P counts seconds here, not milliseconds", seconds);
    });
  }
}

void Survey::see_travel(const Point& from, const Point& to, const gcode::Travel& travel, double max_s) {
  const bool crosses_bed = from[x_axis] != to[x_axis] || from[y_axis] != to[y_axis];
  const bool fires = travel.fires() && crosses_bed;
  (fires ? figures_.cut_length_mm : figures_.travel_length_mm) += gcode::distance(from, to);

  see_place_on_bed(to);
  if (to[z_axis] != from[z_axis]) {
    see_focus(to[z_axis]);
  }
  if (travel.kind == gcode::Travel::Kind::cut) {
    first_cut_ = first_cut_.value_or(line_);
    laser_was_on_ |= travel.laser != gcode::Laser::off;
  }
  if (fires) {
    see_cut(from, to, travel, max_s);
  }
}

void Survey::see_place_on_bed(const Point& to) {
  include(extent_, to);
  for (const Axis axis : {x_axis, y_axis}) {
    const double travel = setup_.mechanics.travel_mm[axis];
    if (to[axis] < -bed_margin_mm || to[axis] > travel + bed_margin_mm) {
      raise(Doubt::off_bed, [&] {
        return fmt::format(
            "the job leaves the bed at {0}{1:.3f}; from a start at {0}{2:g} it spans 0 to {3:g} mm",
            axis_letters[axis], to[axis], setup_.start_mm[axis], travel);
      });
    }
    const bool widens = to[axis] == extent_->low[axis] || to[axis] == extent_->high[axis];
    if (widens && extent_->high[axis] - extent_->low[axis] > travel + bed_margin_mm) {
      raise(Doubt::larger_than_bed, [&] {
        return fmt::format("the job is larger than the bed's {:g} mm in {}, wherever it starts", travel,
                           axis_letters[axis]);
      });
    }
  }
}

void Survey::see_focus(double z) {
  // The soft limits end one half-step past each stop count.
  const config::LensKeys& lens = setup_.lens;
  const double edge = std::round(lens.hall_edge_z_mm * config::lens_half_steps_per_mm);
  const double lowest = (edge - lens.stop_below_steps - 1) / config::lens_half_steps_per_mm + tray_shift_mm_;
  const double highest = (edge + lens.stop_above_steps + 1) / config::lens_half_steps_per_mm + tray_shift_mm_;
  if (z < lowest || z > highest) {
    raise(Doubt::lens, [&] {
      return fmt::format("Z{:.3f} is beyond the lens, which focuses from Z{:.2f} to Z{:.2f}", z, lowest,
                         highest);
    });
  }
}

void Survey::see_cut(const Point& from, const Point& to, const gcode::Travel& travel, double max_s) {
  include(figures_.burn_bounds_mm, from);
  include(figures_.burn_bounds_mm, to);
  if (travel.power > strongest_.s) {
    strongest_ = {line_, travel.power, max_s};
  }
  if (travel.power > max_s) {
    raise(Doubt::above_scale, [&] {
      return fmt::format("S{:g} is above $30={:g}, so it fires no harder than S{:g}", travel.power, max_s,
                         max_s);
    });
  }
  if (travel.feed_mm_min < hot_spot_feed_mm_min) {
    raise(Doubt::hot_spot, [&] {
      return fmt::format("a cut at {:g} mm/min is slow enough to be a hot spot; F counts per minute",
                         travel.feed_mm_min);
    });
  }
}

std::optional<Finding> Survey::doubt_about_power() const {
  if (!fires_) {
    std::string_view why = "it has no cutting move";
    if (first_cut_ && !laser_was_on_) {
      why = "no M3 or M4 is in force on any cutting move";
    } else if (first_cut_) {
      why = strongest_.s > 0 ? "no cut is as long as a step" : "no move across the bed has an S above 0";
    }
    return Finding{
        fmt::format("nothing will fire: {}", why), {}, first_cut_ ? source_of(*first_cut_) : std::nullopt};
  }
  const bool other_scale = strongest_.s <= 1 || strongest_.s == 255;
  if (other_scale && strongest_.max_s > std::ceil(strongest_.s)) {
    return Finding{fmt::format("the highest S is {:g}, as on a scale of 0 to {:g}, but full power is S{:g}",
                               strongest_.s, std::ceil(strongest_.s), strongest_.max_s),
                   {},
                   source_of(strongest_.line)};
  }
  return std::nullopt;
}

std::vector<Finding> Survey::warnings() const {
  std::vector<Finding> warnings;
  if (std::optional<Finding> doubt = doubt_about_power()) {
    warnings.push_back(std::move(*doubt));
  }
  for (const Tally& tally : doubts_) {
    if (tally.lines > 0) {
      warnings.push_back(tally.first);
    }
    if (tally.lines > 1) {
      warnings.back().message += fmt::format(" ({} lines in all)", tally.lines);
    }
  }
  std::ranges::stable_sort(warnings, {},
                           [](const Finding& each) { return each.line ? each.line->number : 0; });
  return warnings;
}

}  // namespace gfpulse::checks::job
