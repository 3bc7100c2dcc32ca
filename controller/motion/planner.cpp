#include "controller/motion/planner.hpp"

#include <bit>
#include <cmath>
#include <limits>
#include <utility>

namespace gfpulse::motion {
namespace {

constexpr double unlimited = std::numeric_limits<double>::infinity();
constexpr double seconds_per_minute = 60;

// Slower than this, a step interval no longer fits the renderer's integers.
constexpr double slowest_feed_mm_s = 1e-4;

// Just under one, so that rounding can never put two steps of an axis on one tick.
constexpr double most_steps_per_tick = 0.999;

constexpr double cos_half_sharp_turn = 0.866;  // 60 degrees.

constexpr double budget_units = 1 << 30;    // Per mm²/s².
constexpr double largest_budget = 1 << 20;  // Enough to stop from 1 m/s; a full queue of these fits 63 bits.

std::uint64_t to_budget(double speed_sq) {
  return static_cast<std::uint64_t>(
      static_cast<std::int64_t>(std::min(speed_sq, largest_budget) * budget_units));
}

double dot(const Point& a, const Point& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

// The highest value along `vector`, of `length`, that keeps each axis within its own limit.
double limit_along(const Point& vector, double length, const PerAxis<double>& limits) {
  double limit = unlimited;
  for (const Axis axis : all_axes) {
    if (vector[axis] != 0) {
      limit = std::min(limit, limits[axis] * (length / std::abs(vector[axis])));
    }
  }
  return limit;
}

}  // namespace

Planner::Planner(const config::Mechanics& mechanics, int depth)
    : mechanics_(mechanics),
      depth_(depth),
      mask_(std::bit_ceil(static_cast<unsigned>(depth)) - 1),
      slots_(static_cast<std::size_t>(mask_ + 1)),
      corners_(slots_.size()) {}

void Planner::set_overrides(const Overrides& overrides) {
  overrides_ = overrides;
  account_for_all();
}

void Planner::push(const gcode::Move& move, std::int32_t line_number) {
  const Steps target = mechanics_.to_steps(move.target);
  if (target == position_) {
    // The next move takes up what X and Y leave over. A fraction of the coarse Z step would only bend it.
    exact_position_[z_axis] = move.target[z_axis];
    return;
  }
  // Without X or Y travel the beam would stand on one spot. Beside a lens move, one step is only rounding.
  const auto steps_of = [&](Axis axis) { return std::abs(target[axis] - position_[axis]); };
  const bool travels = std::max(steps_of(x_axis), steps_of(y_axis)) > (steps_of(z_axis) > 0 ? 1 : 0);

  Block& block = slot(end_).block;
  block.start = position_;
  block.target = target;
  block.line_number = line_number;
  block.kind = move.travel.kind;
  block.power = move.travel.fires() && travels ? move.travel.power : 0;
  block.power_follows_speed = move.travel.laser == gcode::Laser::dynamic;
  block.junction_sq = turn_toward(move.target);
  measure(block, move.travel.feed_mm_min);
  position_ = target;
  account_for(end_++);
}

void Planner::measure(Block& block, double feed_mm_min) const {
  const double step_rate = most_steps_per_tick * static_cast<double>(mechanics_.tick_rate.hertz);
  Steps steps{};
  PerAxis<double> top_speeds{};
  for (const Axis axis : all_axes) {
    steps[axis] = block.target[axis] - block.start[axis];
    top_speeds[axis] = std::min(mechanics_.max_rate_mm_min[axis] / seconds_per_minute,
                                step_rate / mechanics_.steps_per_mm(axis));
  }
  const Point travel = mechanics_.to_mm(steps);
  block.length_mm = std::sqrt(dot(travel, travel));
  block.acceleration = limit_along(travel, block.length_mm, mechanics_.acceleration_mm_s2);
  block.top_speed = std::max(limit_along(travel, block.length_mm, top_speeds), slowest_feed_mm_s);
  block.feed = block.kind == gcode::Travel::Kind::rapid
                   ? block.top_speed
                   : std::max(feed_mm_min / seconds_per_minute, slowest_feed_mm_s);
}

// Returns the squared speed at which a circle that misses the corner by the junction deviation can be taken.
// Headings come from the exact points: on the step grid a smooth curve of short moves would be all corners.
double Planner::turn_toward(const Point& target) {
  const Point before = heading_;
  for (const Axis axis : all_axes) {
    heading_[axis] = target[axis] - exact_position_[axis];
  }
  exact_position_ = target;
  const double length = std::sqrt(dot(heading_, heading_));
  const double length_before = std::exchange(last_length_, length);
  Point turn{};
  for (const Axis axis : all_axes) {
    heading_[axis] /= length;
    turn[axis] = heading_[axis] - before[axis];
  }
  const double cos_half_turn = std::sqrt(std::max(0.5 * (1 + dot(heading_, before)), 0.0));
  if (cos_half_turn >= 1) {
    return unlimited;
  }
  double radius = mechanics_.junction_deviation_mm * cos_half_turn / (1 - cos_half_turn);
  // Two sharp corners with next to nothing between them are one reversal, so each may use half of that move.
  if (cos_half_turn < cos_half_sharp_turn) {
    const double cot_half_turn = cos_half_turn / std::sqrt(1 - cos_half_turn * cos_half_turn);
    radius = std::min(radius, std::min(length, length_before) / 2 * cot_half_turn);
  }
  return radius * std::min(limit_along(turn, std::sqrt(dot(turn, turn)), mechanics_.acceleration_mm_s2),
                           largest_budget);
}

void Planner::account_for(std::uint64_t index) {
  Slot& added = slot(index);
  added.spent_before = spent_;
  spent_ += to_budget(2 * added.block.acceleration * added.block.length_mm);
  if (index == first_) {
    return;
  }
  const double speed =
      std::min(added.block.cruise_speed(overrides_), slot(index - 1).block.cruise_speed(overrides_));
  added.reach = added.spent_before + to_budget(std::min(added.block.junction_sq, speed * speed));
  while (end_corner_ != first_corner_ &&
         static_cast<std::int64_t>(slot(corner(end_corner_ - 1)).reach - added.reach) >= 0) {
    --end_corner_;
  }
  corner(end_corner_++) = index;
}

void Planner::account_for_all() {
  first_corner_ = end_corner_;
  for (std::uint64_t index = first_; index != end_; ++index) {
    account_for(index);
  }
}

double Planner::front_exit_sq() const {
  if (first_corner_ == end_corner_) {
    return 0;
  }
  const Budget spent = slot(first_ + 1).spent_before;
  const Budget to_corner = slot(corners_[static_cast<std::size_t>(first_corner_ & mask_)]).reach - spent;
  const Budget to_stop = spent_ - spent;
  return static_cast<double>(static_cast<std::int64_t>(std::min(to_corner, to_stop))) / budget_units;
}

void Planner::pop() {
  ++first_;
  if (first_corner_ != end_corner_ && corner(first_corner_) == first_) {
    ++first_corner_;
  }
}

void Planner::clear(const Steps& position) {
  first_ = end_;
  first_corner_ = end_corner_;
  position_ = position;
  exact_position_ = mechanics_.to_mm(position);
}

void Planner::restart_from(const Steps& position) {
  if (!empty() && front().target == position) {
    pop();
    return;
  }
  if (empty()) {
    const Point target = exact_position_;
    clear(position);
    push({.target = target});
    return;
  }
  Block& block = slot(first_).block;
  block.start = position;
  measure(block, block.feed * seconds_per_minute);
  account_for_all();
}

}  // namespace gfpulse::motion
