#include "bench/cli/job_length.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "checks/report/text.hpp"
#include "controller/gcode/chords.hpp"
#include "controller/gcode/geometry.hpp"
#include "controller/gcode/interpreter.hpp"
#include "controller/protocol/system_command.hpp"
#include "controller/settings/settings.hpp"
#include "controller/text/lines.hpp"

namespace gfpulse::cli {
namespace {

// Takes the lines of a job in turn, and adds up their moves and the fewest minutes that they can last.
class JobLength {
 public:
  explicit JobLength(const checks::Setup& setup)
      : settings_(setup.mechanics.microsteps, setup.mechanics.tick_rate),
        mechanics_(setup.mechanics),
        position_(setup.start_mm) {
    interpreter_.set_position(position_);
  }

  void add_line(std::string_view line) {
    const auto add_each = [this](const auto& item) { this->add(item); };
    actions_.clear();
    if (protocol::is_system_command(line)) {
      std::visit(add_each, protocol::parse_system_command(line));
    } else if (interpreter_.run(line, actions_) == gcode::Error::none) {
      for (const gcode::Action& action : actions_) {
        std::visit(add_each, action);
      }
    }
  }

  double hours() const { return minutes_ / 60; }
  std::int64_t moves() const { return moves_; }

 private:
  void add(const gcode::Move& move) {
    double minutes = 0;
    for (const Axis axis : all_axes) {
      const double way = std::abs(move.target[axis] - position_[axis]);
      minutes = std::max(minutes, way / mechanics_.max_rate_mm_min[axis]);
    }
    const double feed = move.travel.feed_mm_min;
    minutes_ += feed > 0 ? std::max(minutes, gcode::distance(position_, move.target) / feed) : minutes;
    position_ = move.target;
    ++moves_;
  }

  void add(const gcode::Arc& arc) {
    const PerAxis<double>& top = mechanics_.max_rate_mm_min;
    position_ = arc.target;
    minutes_ +=
        gcode::length_mm(arc) / std::min(arc.travel.feed_mm_min, top[x_axis] + top[y_axis] + top[z_axis]);
    moves_ += gcode::Chords(arc, mechanics_.arc_tolerance_mm).count();
  }

  void add(const protocol::Jog& jog) {
    if (gcode::Move move{}; interpreter_.read_jog(jog.words, move) == gcode::Error::none) {
      interpreter_.set_position(move.target);
      add(move);
    }
  }

  void add(const gcode::Dwell& dwell) { minutes_ += dwell.seconds / 60; }
  void add(const gcode::WriteSetting& write) { follow(settings_.write_clamped(write.setting, write.value)); }
  void add(const protocol::SetSetting& write) { follow(settings_.write(write.id, write.text)); }

  void add(protocol::Restore what) {
    if (what != protocol::Restore::offsets) {
      settings_.restore_defaults();
      mechanics_ = settings_.mechanics();
    }
  }

  void add(const auto& /*instant*/) {}

  void follow(gcode::Error written) {
    if (written == gcode::Error::none) {
      mechanics_ = settings_.mechanics();
    }
  }

  gcode::Interpreter interpreter_;
  std::vector<gcode::Action> actions_;
  settings::Settings settings_;
  config::Mechanics mechanics_;
  Point position_;
  double minutes_ = 0;
  std::int64_t moves_ = 0;
};

}  // namespace

void refuse_endless_job(std::string_view job, const std::string& name, const checks::Setup& setup) {
  JobLength length(setup);
  text::Lines lines(job);
  while (const auto line = lines.next()) {
    length.add_line(line->text);
    if (length.hours() > static_cast<double>(longest_job.count())) {
      throw std::runtime_error(fmt::format(
          "{}: a job may last {} hours, and this one needs {:.0f} by line {}: {}", name, longest_job.count(),
          std::ceil(length.hours()), line->number, checks::excerpt(line->text)));
    }
    if (length.moves() > most_moves) {
      throw std::runtime_error(
          fmt::format("{}: a job may have {} million moves and chords, and this one has more by line {}: {}",
                      name, most_moves / 1'000'000, line->number, checks::excerpt(line->text)));
    }
  }
}

}  // namespace gfpulse::cli
