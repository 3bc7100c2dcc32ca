#pragma once

#include <cmath>
#include <vector>

#include "checks/setup.hpp"
#include "checks/views/plane.hpp"
#include "sink/pulse/byte.hpp"

namespace gfpulse::views {

// Writes streams for the tests: straight moves at a steady speed, on a machine at 8 microsteps.
class Plotter {
 public:
  static constexpr double hertz = 28160;
  static checks::Setup setup() { return {.mechanics = {.microsteps = 8}}; }

  // FIRE is set for `lit` ticks in every 20.
  Plotter& cut(Xy to, double speed_mm_s, int lit = 20) {
    const config::Mechanics mechanics = setup().mechanics;
    const Steps from = at_;
    const Steps target = mechanics.to_steps({to.x, to.y, 0});
    const Point start = mechanics.to_mm(from);
    const double ticks = std::round((to - Xy{start[x_axis], start[y_axis]}).length() / speed_mm_s * hertz);
    for (int tick = 1; tick <= ticks; ++tick) {
      pulse::Byte byte = fire(lit);
      for (const Axis axis : {x_axis, y_axis}) {
        const auto due =
            from[axis] + std::llround(static_cast<double>(target[axis] - from[axis]) * tick / ticks);
        if (due != at_[axis]) {
          byte |= pulse::step(axis, due > at_[axis]);
          at_[axis] = due;
        }
      }
      bytes.push_back(byte);
    }
    return *this;
  }

  Plotter& travel(Xy to) { return cut(to, 80, 0); }

  Plotter& stand(double seconds, int lit = 0) {
    for (int tick = 0; tick < std::round(seconds * hertz); ++tick) {
      bytes.push_back(fire(lit));
    }
    return *this;
  }

  Plotter& power(int duty) {
    bytes.push_back(pulse::power(duty));
    return *this;
  }

  // A square, engraved in rows along X.
  Plotter& fill(Xy corner, double side_mm, double pitch_mm, double speed_mm_s, int lit = 20) {
    for (int row = 0; row * pitch_mm < side_mm; ++row) {
      const double y = corner.y + row * pitch_mm;
      const double back = row % 2 * side_mm;
      travel({corner.x + back, y}).cut({corner.x + side_mm - back, y}, speed_mm_s, lit);
    }
    return *this;
  }

  std::vector<pulse::Byte> bytes;

 private:
  pulse::Byte fire(int lit) const {
    return static_cast<int>(bytes.size() % 20) < lit ? pulse::fire_bit : pulse::dark;
  }

  Steps at_{};
};

}  // namespace gfpulse::views
