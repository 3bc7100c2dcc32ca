#pragma once

#include "checks/stream/figures.hpp"
#include "checks/stream/window.hpp"

namespace gfpulse::checks {

// Watches the order of power bytes and FIRE.
class PowerScan {
 public:
  void scan(const Window& window, StreamFigures& figures);
  void finish(const Setup& setup, const StreamFigures& figures);

  Findings no_leading_power;
  Findings fire_before_power;
  Findings adjacent_power;
  Findings fire_at_zero_duty;  // One for each power byte of zero that FIRE follows.
  Findings lit_end;

 private:
  void note_firsts(const Window& window, StreamFigures& figures);
  void note_last_step_byte(const Window& window, StreamFigures& figures);
  void find_adjacent_power(const Window& window);
  void find_fire_at_zero_duty(const Window& window);

  bool zero_duty_unlit_ = false;  // The duty is zero, and no FIRE has been seen at it yet.
  std::int64_t last_step_offset_ = 0;
};

}  // namespace gfpulse::checks
