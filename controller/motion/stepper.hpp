#pragma once

#include <cstdint>
#include <span>

#include "controller/motion/profile.hpp"
#include "sink/pulse/byte.hpp"
#include "sink/pulse/time.hpp"

namespace gfpulse::motion {

// Places the steps of one axis along one block. The axis steps in the tick in which its ideal position
// crosses a half step, so it is never further than that from the profile, and it ends on the target.
class Stepper {
 public:
  void start_block(Axis axis, std::int64_t steps, double length_mm);

  // The stretch begins `phase` ticks after the start of its tick 0.
  void start_stretch(const Stretch& stretch, double phase, double hertz);

  // Adds the steps that fall in `ticks`, which are those of the stretch from number `first` on.
  void place(std::span<pulse::Byte> ticks, Ticks first);

  // Signed.
  std::int64_t steps_to_go() const { return plus_ ? steps_ - done_ : done_ - steps_; }

 private:
  double distance_to_step(std::int64_t step) const {
    return (static_cast<double>(step) + 0.5) * step_mm_ - from_mm_;
  }
  void place_cruising(std::span<pulse::Byte> ticks, Ticks first);
  void place_ramping(std::span<pulse::Byte> ticks, Ticks first);

  pulse::Byte bits_ = 0;
  bool plus_ = true;
  std::int64_t steps_ = 0;
  std::int64_t done_ = 0;
  double step_mm_ = 0;  // Along the block.

  // The stretch, in millimetres and ticks.
  double from_mm_ = 0;
  double phase_ = 0;
  double speed_ = 0;
  double acceleration_ = 0;

  // While cruising: the time of the next step and the interval, in ticks with 32 bits of fraction.
  std::int64_t next_ = 0;
  std::int64_t interval_ = 0;
};

}  // namespace gfpulse::motion
