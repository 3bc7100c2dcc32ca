#pragma once

#include <algorithm>
#include <cstdlib>
#include <string_view>
#include <vector>

#include "checks/judge.hpp"

namespace gfpulse::tests {

// Writes a stream by hand, with no ramps. At 8 microsteps 0.75 mm is 40 steps, the dither's period is 20
// ticks, and the default pace of 48 ticks a step is F660.
class Pen {
 public:
  explicit Pen(config::PowerModel model = config::PowerModel::analog, int microsteps = 8) {
    setup.mechanics = {.microsteps = microsteps};
    setup.laser = {.model = model, .floor_analog_percent = 10, .curve = {"off", {}}};
    bytes.push_back(pulse::power(dithers() ? pulse::full_duty : 0));
  }

  // S100, S500 and S1000 are levels 23, 69 and 127.
  Pen& level(int level) {
    if (level == 0) {
      phase_ = credit_ = 0;
    } else if (!dithers() && level != level_) {
      bytes.resize(bytes.size() - (pulse::is_power(bytes.back()) ? 1 : 0));
      bytes.push_back(pulse::power(level));
    }
    level_ = level;
    return *this;
  }

  Pen& pace(int ticks_a_step) {
    pace_ = ticks_a_step;
    return *this;
  }

  Pen& go(int x, int y = 0, int z = 0) {
    const PerAxis<int> span{x, y, z};
    const int count = std::max({std::abs(x), std::abs(y), std::abs(z)});
    for (int done = 0; done < count; ++done) {
      wait(pace_);
      for (const Axis axis : all_axes) {
        const auto steps_after = [&](int events) {
          return (2 * events * std::abs(span[axis]) + count) / (2 * count);
        };
        if (steps_after(done + 1) > steps_after(done)) {
          bytes.back() |= pulse::step(axis, span[axis] > 0);
        }
      }
    }
    return *this;
  }

  Pen& wait(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      bytes.push_back(fires() ? pulse::fire_bit : pulse::dark);
    }
    return *this;
  }

  // The dark pad of a hold, after which the level is as before.
  Pen& hold() {
    const int before = level_;
    return level(0).wait(5632).level(before);
  }

  std::int64_t offset() const { return static_cast<std::int64_t>(bytes.size()); }

  checks::Judgement judge(std::string_view job) const {
    checks::Setup with_job = setup;
    with_job.job = job;
    std::vector<pulse::Byte> stream = bytes;
    stream.push_back(pulse::dark);
    return checks::judge_stream(with_job, stream);
  }

  checks::Setup setup;
  std::vector<pulse::Byte> bytes;

 private:
  bool dithers() const { return setup.laser.model == config::PowerModel::density; }

  bool fires() {
    if (level_ == 0 || !dithers()) {
      return level_ != 0;
    }
    const int period = 20 * setup.mechanics.microsteps / 8;
    const int shortest_pulse = 3 * setup.mechanics.microsteps / 8;
    if (phase_ == 0) {
      credit_ += level_ * period;
      burst_ = credit_ < shortest_pulse * 127 ? 0 : std::min(credit_ / 127, period);
      credit_ -= burst_ * 127;
    }
    const bool lit = phase_ < burst_;
    phase_ = (phase_ + 1) % period;
    return lit;
  }

  int level_ = 0;
  int pace_ = 48;
  int phase_ = 0;
  int burst_ = 0;
  int credit_ = 0;  // In 127ths of a tick.
};

}  // namespace gfpulse::tests
