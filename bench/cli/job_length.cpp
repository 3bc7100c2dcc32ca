#include "bench/cli/job_length.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "checks/report/text.hpp"
#include "controller/gcode/chords.hpp"
#include "controller/gcode/interpreter.hpp"
#include "controller/gcode/lines.hpp"

namespace gfpulse::cli {
namespace {

// Takes the actions of a job in turn, and gives the fewest minutes that each can last.
class LeastMinutes {
 public:
  explicit LeastMinutes(const checks::Setup& setup)
      : top_rates_(setup.mechanics.max_rate_mm_min), position_(setup.start_mm) {}

  double operator()(const gcode::Move& move) {
    double minutes = 0;
    double length_squared = 0;
    for (const Axis axis : all_axes) {
      const double way = std::abs(move.target[axis] - position_[axis]);
      minutes = std::max(minutes, way / top_rates_[axis]);
      length_squared += way * way;
    }
    position_ = move.target;
    const double feed = move.travel.feed_mm_min;
    return feed > 0 ? std::max(minutes, std::sqrt(length_squared) / feed) : minutes;
  }

  double operator()(const gcode::Arc& arc) {
    position_ = arc.target;
    return gcode::length_mm(arc) / std::min(arc.travel.feed_mm_min, top_rates_[x_axis] + top_rates_[y_axis]);
  }

  double operator()(const gcode::Dwell& dwell) const { return dwell.seconds / 60; }
  double operator()(const auto& /*instant*/) const { return 0; }

 private:
  PerAxis<double> top_rates_;
  Point position_;
};

}  // namespace

void refuse_endless_job(std::string_view job, const std::string& name, const checks::Setup& setup) {
  gcode::Interpreter interpreter;
  interpreter.set_position(setup.start_mm);
  LeastMinutes least_minutes(setup);
  std::vector<gcode::Action> actions;
  std::chrono::duration<double, std::chrono::minutes::period> total{};

  gcode::Lines lines(job);
  while (const auto line = lines.next()) {
    actions.clear();
    if (interpreter.run(line->text, actions) != gcode::Error::none) {
      continue;
    }
    for (const gcode::Action& action : actions) {
      total += decltype(total)(std::visit(least_minutes, action));
    }
    if (total > longest_job) {
      throw std::runtime_error(fmt::format(
          "{}: a job may last {} hours, and this one needs {:.0f} by line {}: {}", name, longest_job.count(),
          std::ceil(total.count() / 60), line->number, checks::excerpt(line->text)));
    }
  }
}

}  // namespace gfpulse::cli
