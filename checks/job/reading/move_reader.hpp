#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "checks/job/reading/move.hpp"
#include "checks/job/reading/move_maker.hpp"
#include "checks/job/reading/settings.hpp"
#include "checks/job/reading/survey.hpp"
#include "checks/setup.hpp"
#include "controller/gcode/chords.hpp"
#include "controller/gcode/interpreter.hpp"
#include "controller/text/lines.hpp"

namespace gfpulse::checks::job {

// Reads a job, a line at a time, as the moves that it asks for. Refused lines and moves with no step are left
// out. Interruptions part the job into passages.
class MoveReader {
 public:
  explicit MoveReader(const Setup& setup);

  // False at the end of the passage.
  bool read(Move& move);

  // The one that ends this passage, or null.
  const Interruption* next_interruption() const;

  // Skips what that interruption dropped, and goes on from `head`.
  void pass_interruption(const Steps& head);

  void skip_to_end();

  // Where the moves read so far end: as a move of no length, and in steps that are not rounded.
  Move standstill() const { return maker_.standstill(); }
  Point exact_end() const { return maker_.exact_steps(maker_.position()); }

  const Steps& total_steps() const { return maker_.total_steps(); }
  const Survey& survey() const { return survey_; }

 private:
  bool read_line();
  void run_system_command(std::string_view command);
  void take_other_action(const gcode::Action& action);
  void write_setting(const gcode::WriteSetting& change);
  void switch_tray(const gcode::SetTray& tray);
  bool travel_to(const Point& target, const gcode::Travel& travel, MoveMaker::Shape shape, Move& move);
  void stand_at(const Point& position, const Steps& head);
  void skip_passage();

  const Setup& setup_;
  Settings settings_;
  MoveMaker maker_;
  Survey survey_;

  text::Lines lines_;
  text::Line line_{};
  gcode::Interpreter interpreter_;
  std::vector<gcode::Action> actions_;  // Of `line_`.
  std::size_t next_action_ = 0;
  std::optional<gcode::Chords> chords_;  // Of the arc under way.
  gcode::Travel arc_travel_;

  double tray_shift_mm_ = 0;  // What M103 has added to Z.
  std::size_t interruptions_passed_ = 0;
};

}  // namespace gfpulse::checks::job
