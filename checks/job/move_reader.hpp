#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "checks/job/move.hpp"
#include "checks/job/survey.hpp"
#include "checks/setup.hpp"
#include "controller/gcode/chords.hpp"
#include "controller/gcode/interpreter.hpp"
#include "controller/text/lines.hpp"

namespace gfpulse::checks::job {

// Reads a job, a line at a time, as the moves that it asks for. Refused lines and moves with no step are left
// out.
class MoveReader {
 public:
  explicit MoveReader(const Setup& setup);

  // False at the end of the job, and at the last line that the next interruption drops.
  bool read(Move& move);

  // Standing still at the end of the last move read.
  Move standstill() const;

  // The interruption to come, if there is one.
  const Interruption* next_interruption() const;

  // Skips what that interruption dropped, and goes on from `head`.
  void pass_interruption(const Steps& head);

  void skip_to_end();

  // Where the moves read so far end, in steps from the first byte and not rounded.
  Point exact_end() const;

  const Steps& total_steps() const { return total_steps_; }
  const Survey& survey() const { return survey_; }

 private:
  bool read_line();
  void run_system_line(std::string_view command);
  void write_setting(int setting, double value);
  bool begin(const gcode::Action& action, Move& move);
  bool travel_to(const Point& target, const gcode::Travel& travel, bool is_chord, Move& move);
  void measure(Move& move, const gcode::Travel& travel);
  void stand_at(const Point& position, const Steps& head);
  void skip_passage();

  const Setup& setup_;
  config::Mechanics mechanics_;  // A job may write settings.
  config::PowerScale scale_;
  Survey survey_;

  text::Lines lines_;
  text::Line line_{};
  text::Line last_moving_line_{};
  gcode::Interpreter interpreter_;
  std::vector<gcode::Action> actions_;  // Of `line_`.
  std::size_t next_action_ = 0;
  std::optional<gcode::Chords> chords_;
  gcode::Travel arc_travel_;
  std::size_t interruptions_passed_ = 0;

  Point position_mm_{};
  Steps origin_{};  // The machine's position at the first byte.
  Steps head_{};
  Steps total_steps_{};
  Point heading_{};  // The unit vector of the last move.
  int moving_axes_ = 0;
  bool stopped_ = true;
};

}  // namespace gfpulse::checks::job
