#pragma once

#include <algorithm>
#include <limits>
#include <vector>

#include "controller/motion/renderer.hpp"
#include "sink/pulse/tally.hpp"

namespace gfpulse::tests {

inline gcode::Move rapid_to(double x, double y = 0, double z = 0) { return {.target = {x, y, z}}; }

inline gcode::Move cut_to(double x, double y, double feed_mm_min, double power = 1000,
                          gcode::Laser laser = gcode::Laser::constant) {
  return {{x, y, 0},
          {.kind = gcode::Travel::Kind::cut, .laser = laser, .power = power, .feed_mm_min = feed_mm_min}};
}

inline config::LaserKeys keys_without_curve(config::PowerModel model = config::PowerModel::density) {
  return {.model = model, .floor_analog_percent = 10, .curve = {.name = "off", .knots = {}}};
}

// An armed renderer, and all that it has produced.
struct MotionRig {
  static constexpr Ticks forever = std::numeric_limits<Ticks>::max();

  explicit MotionRig(const config::Mechanics& machine = {},
                     const config::LaserKeys& keys = keys_without_curve())
      : mechanics(machine), dose(keys, {}) {
    beam.arm(keys);
    beam.permit(true);
  }

  void plan(const std::vector<gcode::Move>& moves) {
    for (const gcode::Move& move : moves) {
      planner.push(move);
    }
  }

  // Renders in calls of `stride` ticks, up to tick `until` or to rest.
  void render(Ticks until = forever, Ticks stride = 10'000) {
    while (std::ssize(ticks) < until && !renderer.at_rest()) {
      const Ticks limit = std::min(until, std::ssize(ticks) + stride);
      while (renderer.render(limit) == motion::Renderer::Halt::block_done) {
      }
      drain(queue.ticks, ticks);
      drain(queue.marks, marks);
    }
  }

  std::vector<Ticks> step_ticks(Axis axis) const {
    std::vector<Ticks> found;
    for (std::size_t tick = 0; tick < ticks.size(); ++tick) {
      if (pulse::motion_of(ticks[tick], axis) != 0) {
        found.push_back(static_cast<Ticks>(tick));
      }
    }
    return found;
  }

  Steps net_steps() const { return pulse::tally(ticks).net_steps; }

  std::int64_t fire_ticks(Ticks from = 0, Ticks to = forever) const {
    const auto end = ticks.begin() + static_cast<std::ptrdiff_t>(std::min<Ticks>(to, std::ssize(ticks)));
    return std::count_if(ticks.begin() + static_cast<std::ptrdiff_t>(from), end, pulse::fires);
  }

  std::vector<std::int64_t> duties() const {
    std::vector<std::int64_t> found;
    for (const feeder::Mark& mark : marks) {
      if (mark.kind == feeder::Mark::Kind::duty) {
        found.push_back(mark.value);
      }
    }
    return found;
  }

  double seconds() const {
    return static_cast<double>(ticks.size()) / static_cast<double>(mechanics.tick_rate.hertz);
  }

  feeder::TickQueue queue;
  config::Mechanics mechanics;
  motion::Planner planner{mechanics, 1000};
  motion::Beam beam{queue, mechanics.tick_rate};
  motion::Dose dose;
  motion::Renderer renderer{planner, beam, dose, queue};
  std::vector<pulse::Byte> ticks;
  std::vector<feeder::Mark> marks;

 private:
  template <class Ring, class Items>
  static void drain(Ring& ring, Items& items) {
    while (ring.popped() < ring.pushed()) {
      const auto stretch = ring.peek(ring.popped(), ring.pushed() - ring.popped());
      items.insert(items.end(), stretch.begin(), stretch.end());
      ring.pop(std::ssize(stretch));
    }
  }
};

}  // namespace gfpulse::tests
