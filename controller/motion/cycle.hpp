#pragma once

#include <optional>

#include "controller/motion/producer.hpp"
#include "controller/protocol/machine_state.hpp"
#include "controller/settings/alarm.hpp"

namespace gfpulse::motion {

using State = protocol::MachineState;
using settings::Alarm;

// Something that ends whatever the controller is doing. Those who find the cause leave it to the controller's
// outer loop, since carrying it out destroys the procedure that they may be running in.
struct Upset {
  Alarm alarm = Alarm::none;
  bool resets = true;
  bool returns_to_start = false;
};

// The machine's state as senders see it, and the planner, renderer and producer that it governs.
class Cycle {
 public:
  Cycle(const controller::Options& options, const config::Mechanics& mechanics, int planner_depth,
        feeder::TickQueue& queue, link::Outbox& outbox);

  State state() const { return state_; }
  Alarm alarm() const { return alarm_; }

  const Planner& planner() const { return planner_; }
  const Renderer& renderer() const { return renderer_; }
  Producer& producer() { return producer_; }
  const Producer& producer() const { return producer_; }
  Beam& beam() { return beam_; }
  const Beam& beam() const { return beam_; }
  const config::Mechanics& mechanics() const { return planner_.mechanics(); }

  void set_mechanics(const config::Mechanics& mechanics) { planner_.set_mechanics(mechanics); }
  void set_dose(const config::LaserKeys& keys, const config::PowerScale& scale) { dose_ = Dose(keys, scale); }
  void set_overrides(const Overrides& overrides);

  // Needs room in the planner. From Idle it starts a run or a jog.
  void plan(const gcode::Move& move, std::int32_t line_number = 0);

  // Brakes into Hold or Door; the queued moves wait for `resume`.
  void hold(State held);
  void resume();

  // Brakes, then drops the queued moves.
  void flush();

  // To be called whenever the renderer may have come to rest.
  void notice_rest();

  bool held() const { return state_ == State::hold || state_ == State::door; }
  bool held_at_rest() const { return held() && renderer_.at_rest() && !stopping(); }
  bool in_motion() const { return state_ == State::run || state_ == State::jog || !renderer_.at_rest(); }
  bool drained() const { return state_ == State::idle; }

  // Nothing may be planned: the place where the head will stop is not known yet.
  bool stopping() const { return flushing_ || settling_; }
  bool flushing() const { return flushing_; }  // Braking, to drop the queued moves.
  bool settling() const { return settling_; }  // Waiting for the feeder to say where the device stopped.

  // Drops the queued moves without braking, and stops the device if the head is moving.
  void abort();

  // After the feeder has given up on the stream. `recover` acknowledges that; moves that are still queued
  // then go on from rest.
  void abandon_stream();
  void recover();
  void on_settled(const std::optional<Steps>& played_position);

  // The head is said to stand here. Only at rest.
  void declare_position(const Steps& position);
  void shift_lens(std::int64_t steps);
  Point produced_position_mm() const { return planner_.mechanics().to_mm(renderer_.produced_position()); }

  // True once after the end of the planned path has moved other than by `plan`.
  bool take_position_jump();
  std::int64_t flushes() const { return flushes_; }

  // Where the head stood when Idle last became Run, unless it was jogged or homed since.
  const std::optional<Steps>& job_start() const { return job_start_; }
  void forget_job_start() { job_start_.reset(); }

  // For the states without motion: Idle, Home, Check and Sleep.
  void enter(State state);
  void raise(Alarm alarm);

  void request(const Upset& upset);
  bool upset_pending() const { return upset_.has_value(); }
  std::optional<Upset> take_upset();

 private:
  void drop_moves();

  link::Outbox& outbox_;
  Planner planner_;
  Beam beam_;
  Dose dose_{{}, {}};
  Renderer renderer_;
  Producer producer_;

  State state_ = State::idle;
  Alarm alarm_ = Alarm::none;
  bool flushing_ = false;
  bool settling_ = false;
  bool position_jumped_ = false;
  std::int64_t flushes_ = 0;
  std::optional<Steps> job_start_;
  std::optional<Upset> upset_;
  bool restarts_ = false;  // After settling, the head goes on to the planned position.
};

}  // namespace gfpulse::motion
