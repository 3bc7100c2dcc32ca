#pragma once

#include <optional>

#include "checks/job/history.hpp"
#include "checks/job/reading/move.hpp"
#include "checks/job/reading/settings.hpp"

namespace gfpulse::checks::job {

// Puts a job's targets on the step grid, and works out what the machine allows on the way to each.
class MoveMaker {
 public:
  enum class Shape { line, chord };

  MoveMaker(const Settings& settings, const History& history) : settings_(settings), history_(history) {}

  // The head rests `head` steps from the first byte, and the job calls that place `position`.
  void stand_at(const Point& position, const Steps& head);

  // The job may bring the head to rest, or put the laser out, ahead of the next move.
  void note_stop() { stopped_ = true; }

  // False if the way to `target` holds no step.
  bool make(const text::Line& line, const Point& target, const gcode::Travel& travel, Shape shape,
            Move& move);

  // Standing still at the end of the last move.
  Move standstill() const;

  // Between the job's millimetres and steps from the first byte.
  Point exact_steps(const Point& position) const;
  Point position_of(const Steps& head) const;

  const Point& position() const { return position_; }
  const Steps& head() const { return head_; }
  const Steps& total_steps() const { return total_steps_; }

 private:
  void note_stepless_cut(const Point& from, const Point& to, const gcode::Travel& travel);
  Point reach_of(Shape shape) const;
  void count_steps(Move& move);
  void measure(Move& move);
  void limit_speed(Move& move, const gcode::Travel& travel) const;

  const Settings& settings_;
  const History& history_;

  Steps origin_{};  // The machine's position at the first byte.
  Steps total_steps_{};
  Point position_{};  // The last target, before rounding.

  // Since the last move:
  bool stopped_ = true;
  bool stepless_travel_ = false;
  std::optional<SteplessCuts> stepless_cuts_;

  // Of the last move:
  text::Line line_{};
  Steps head_{};
  Point heading_{};  // A unit vector.
  int moving_axes_ = 0;
};

}  // namespace gfpulse::checks::job
