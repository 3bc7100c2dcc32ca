#pragma once

#include <cstdint>
#include <vector>

#include "controller/config/mechanics.hpp"
#include "controller/motion/block.hpp"

namespace gfpulse::motion {

// The queue of moves, and how fast the first of them may end.
//
// Call 2·a·length a block's budget: the most that the square of the speed can fall along it. The first block
// may end no faster than any later corner's cap plus the budgets on the way there. With a running sum of
// budgets that is the minimum of a sliding window, which costs the same per block at any depth.
class Planner {
 public:
  Planner(const config::Mechanics& mechanics, int depth);

  void set_mechanics(const config::Mechanics& mechanics) { mechanics_ = mechanics; }
  const config::Mechanics& mechanics() const { return mechanics_; }

  void set_overrides(const Overrides& overrides);
  const Overrides& overrides() const { return overrides_; }

  bool empty() const { return first_ == end_; }
  int room() const { return depth_ - static_cast<int>(end_ - first_); }

  // Where the last block ends.
  const Steps& planned_position() const { return position_; }

  // Needs room. A move that makes no step is dropped.
  void push(const gcode::Move& move, std::int32_t line_number = 0);

  const Block& front() const { return slot(first_).block; }
  double front_exit_sq() const;
  void pop();

  // Drops every block, with the head at `position`.
  void clear(const Steps& position);

  // Makes the first block start at `position`, or goes from there to the planned position if there is none.
  void restart_from(const Steps& position);

 private:
  // Squared speeds are summed as wrapping integers, so that a plan does not depend on what came before it.
  using Budget = std::uint64_t;

  struct Slot {
    Block block;
    Budget spent_before;  // The sum of the budgets of all earlier blocks.
    Budget reach;         // That sum, plus the cap of the corner into this block.
  };

  Slot& slot(std::uint64_t index) { return slots_[static_cast<std::size_t>(index & mask_)]; }
  const Slot& slot(std::uint64_t index) const { return slots_[static_cast<std::size_t>(index & mask_)]; }
  std::uint64_t& corner(std::uint64_t index) { return corners_[static_cast<std::size_t>(index & mask_)]; }

  void measure(Block& block, double feed_mm_min) const;
  double turn_toward(const Point& target);
  void account_for(std::uint64_t index);
  void account_for_all();

  config::Mechanics mechanics_;
  Overrides overrides_;
  int depth_;
  std::uint64_t mask_;

  std::vector<Slot> slots_;
  std::uint64_t first_ = 0;
  std::uint64_t end_ = 0;
  Budget spent_ = 0;

  // The blocks after the first whose corner can still become the binding one, by rising reach.
  std::vector<std::uint64_t> corners_;
  std::uint64_t first_corner_ = 0;
  std::uint64_t end_corner_ = 0;

  Steps position_{};
  Point exact_position_{};
  Point heading_{};
  double last_length_ = 0;
};

}  // namespace gfpulse::motion
