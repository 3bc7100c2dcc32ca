#pragma once

#include "controller/motion/beam.hpp"
#include "controller/motion/dose.hpp"
#include "controller/motion/planner.hpp"
#include "controller/motion/profile.hpp"
#include "controller/motion/stepper.hpp"

namespace gfpulse::motion {

// Turns the planner's blocks into one byte a tick. Where a call to `render` stops has no effect on the bytes.
class Renderer {
 public:
  enum class Halt {
    caught_up,   // At the tick asked for, or at a full queue.
    block_done,  // The planner has room again; fill it before going on.
    at_rest,     // The planner is empty, or a hold is complete.
  };

  Renderer(Planner& planner, Beam& beam, const Dose& dose, feeder::TickQueue& queue)
      : planner_(planner), beam_(beam), dose_(dose), queue_(queue) {}

  // Pushes ticks until the queue has had `until` in all.
  Halt render(Ticks until);

  // Both take effect on the next tick.
  void set_braking(bool braking);
  void overrides_changed();

  // Forgets the block in hand: the head stands at `position`.
  void reset(const Steps& position);

  Steps produced_position() const;
  double speed() const;
  bool at_rest() const { return speed_is_zero() && !block_complete() && (braking_ || planner_.empty()); }

  // The S that the next tick is produced with.
  double scaled_power() const;

 private:
  bool speed_is_zero() const { return ticks_done_ == ticks_ && stretch_.to_speed == 0; }
  bool block_complete() const {
    return in_block_ && ticks_done_ == ticks_ && stretch_.to_mm >= goal_.length_mm;
  }
  double hertz() const { return static_cast<double>(planner_.mechanics().tick_rate.hertz); }
  double seconds_at(double tick) const { return (tick - phase_) / hertz(); }
  double power() const;
  double speed_ratio(double speed) const;

  Goal goal() const;
  void start_block();
  void finish_block();
  void start_stretch(const Stretch& stretch, double phase);
  void time_stretch();
  void replan_from_here();
  void follow_exit_speed();
  bool push_ticks(Ticks most);
  void paint(std::span<pulse::Byte> ticks);

  Planner& planner_;
  Beam& beam_;
  const Dose& dose_;
  feeder::TickQueue& queue_;

  bool braking_ = false;
  bool in_block_ = false;
  Steps position_{};  // Between blocks.
  PerAxis<Stepper> steppers_{};
  Goal goal_{};

  // A stretch owns the ticks whose middle it covers. It starts `phase_` into its tick 0, by -0.5 to 0.5.
  Stretch stretch_;
  double phase_ = 0;
  double end_phase_ = 0;
  Ticks ticks_ = 0;
  Ticks ticks_done_ = 0;
};

}  // namespace gfpulse::motion
