#pragma once

#include <bit>
#include <cstdint>

#include "checks/job/reading/move.hpp"
#include "checks/stream/masks.hpp"

namespace gfpulse::checks::job {

// Up to 64 ticks in a row with no power byte among them. Bit n of each mask speaks of tick n.
struct Slice {
  Mask fire;
  PerAxis<Mask> step;
  PerAxis<Mask> minus;
  std::int64_t offset;
  Ticks tick;
  int length;
  int duty;

  // Set by the follower.
  Steps head;  // Before the first tick.
  const Move* move;

  Mask any_step() const { return step[x_axis] | step[y_axis] | step[z_axis]; }
  Mask lit() const { return duty > 0 ? fire : 0; }
  int step_count() const {
    return std::popcount(step[x_axis]) + std::popcount(step[y_axis]) + std::popcount(step[z_axis]);
  }

  Steps head_after() const {
    Steps after = head;
    for (const Axis axis : all_axes) {
      after[axis] += std::popcount(step[axis]) - 2 * std::popcount(minus[axis]);
    }
    return after;
  }

  // How many ticks it takes for `count` steps, of which the slice holds at least as many.
  int ticks_for_steps(std::int64_t count) const {
    const auto& [x, y, z] = step;
    const Mask doubles = (x & y) | (x & z) | (y & z);
    const Mask triples = x & y & z;
    for (Mask rest = any_step();; rest &= rest - 1) {
      const Mask bit = rest & -rest;
      count -= 1 + ((doubles & bit) != 0 ? 1 : 0) + ((triples & bit) != 0 ? 1 : 0);
      if (count <= 0) {
        return first_bit(bit) + 1;
      }
    }
  }

  Slice first(int count) const {
    Slice front = *this;
    front.keep_first(count);
    return front;
  }

  void keep_first(int count) {
    const Mask within = first_bytes(count);
    fire &= within;
    for (const Axis axis : all_axes) {
      step[axis] &= within;
      minus[axis] &= within;
    }
    length = count;
  }

  // `count` is less than the length.
  void drop_first(int count) {
    fire >>= count;
    for (const Axis axis : all_axes) {
      step[axis] >>= count;
      minus[axis] >>= count;
    }
    offset += count;
    tick += count;
    length -= count;
  }
};

}  // namespace gfpulse::checks::job
