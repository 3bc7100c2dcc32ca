#pragma once

#include <cstdint>

#include "controller/interface/options.hpp"
#include "controller/link/outbox.hpp"
#include "controller/motion/renderer.hpp"

namespace gfpulse::motion {

// Groups the renderer's ticks into runs, and keeps them one lead ahead of the pace that the feeder sets.
class Producer {
 public:
  Producer(const controller::Options& options, Renderer& renderer, Beam& beam, feeder::TickQueue& queue,
           link::Outbox& outbox);

  // Begins a run if there is something to render, and ends it if there is not.
  void follow_renderer(Instant now);

  bool resting() const { return state_ == State::resting; }
  bool producing() const { return state_ == State::producing; }

  // Only while producing.
  Renderer::Halt produce(Instant until);

  // When the last tick was due to be produced, and when it is due to be written.
  Instant produced_until() const { return written_until() - lead_; }
  Instant written_until() const { return pace_.due + rate_.time_of(queue_.ticks.pushed() - pace_.tick); }

  bool has_work() const { return producing() || (resting() && !renderer_.at_rest()); }
  Instant wakes_at(Instant now) const { return now < stalled_until_ ? stalled_until_ : never; }

  void on_pace(const feeder::Pace& pace);
  void on_played(const feeder::Played& played) { played_runs_ = played.run; }

  // Every tick has left the device.
  bool played() const { return state_ == State::resting && played_runs_ == runs_; }

  // The feeder has dropped the run, or is about to. No other begins before `restart`.
  void suspend() { state_ = State::suspended; }
  void restart();

 private:
  enum class State { resting, awaiting_pace, producing, suspended };

  Renderer& renderer_;
  Beam& beam_;
  feeder::TickQueue& queue_;
  link::Outbox& outbox_;
  TickRate rate_;
  Duration lead_;

  State state_ = State::resting;
  std::int64_t runs_ = 0;
  std::int64_t played_runs_ = 0;
  feeder::Pace pace_{};

  // GFSINK_STALL_MS.
  Duration stall_;
  Instant stall_from_ = never;
  Instant stalled_until_{};
};

}  // namespace gfpulse::motion
