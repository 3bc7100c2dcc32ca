#pragma once

#include <deque>
#include <optional>
#include <string>

#include "feeder/currents.hpp"
#include "feeder/device.hpp"
#include "feeder/drift.hpp"
#include "feeder/latch.hpp"
#include "feeder/messages.hpp"
#include "feeder/options.hpp"
#include "feeder/queue_reader.hpp"
#include "feeder/settling.hpp"

namespace gfpulse::feeder {

// The life of runs: stream_start.cpp starts them, stream.cpp feeds and ends them, and stream_stop.cpp cuts
// them short. A run is the producer's, from a `begin` mark to an `end`. A device run lasts from the write of
// `run` until the ring is empty, and may hold several.
class Stream {
 public:
  enum class Phase {
    idle,
    feeding,
    draining,  // The run is written to its end, and the device plays the rest.
    starved,   // Ended dark for a late producer. This and `faulted` wait for Recover or Stop.
    faulted,
    settling,
  };

  Stream(const Options& options, TickQueue& queue, Device& device, Latch& latch, Currents& currents,
         std::deque<Report>& reports);

  void advance(Instant now);
  [[nodiscard]] Instant next_deadline() const;
  [[nodiscard]] Phase phase() const { return phase_; }

  void stop(Instant now);
  void recover(Instant now);
  // Comes to `idle` for good: a run that is written to its end plays out, and any other is stopped.
  void finish(Instant now);
  void fault(Instant now, std::string detail);

 private:
  [[nodiscard]] Instant due(Ticks tick) const {
    return pace_.due + options_.tick_rate.time_of(tick - pace_.tick);
  }
  [[nodiscard]] Duration lateness_limit() const { return options_.depth / 8 * 7; }
  [[nodiscard]] bool unlocked_during_run() const { return latch_.unlocks() != unlocks_before_run_; }

  void start_device_run(Instant now);
  Trouble check_ready();
  Trouble start_playing();
  [[nodiscard]] bool may_continue(Instant now) const;
  void continue_device_run(Instant now);
  void begin_run(Instant now, Ticks tick, Instant due);

  void feed(Instant now);
  void bridge_runs(Instant now);
  bool write_due_ticks(Instant now);
  bool went_through(Instant now, sink::Error error);
  void end_run(Instant now);
  void drain(Instant now);
  bool expect_state(Instant now, sink::Reading<sink::State> state, sink::State expected);

  void starve(Instant now, Duration behind);
  void interrupt(Instant now, Phase phase, Interrupted report);
  void start_settling(Instant now, bool write_stop);
  void settle(Instant now);

  const Options& options_;
  Device& device_;
  Latch& latch_;
  Currents& currents_;
  std::deque<Report>& reports_;
  QueueReader reader_;
  Drift drift_;
  Duration pass_period_;

  Phase phase_ = Phase::idle;
  Instant wake_at_ = never;
  bool finishing_ = false;

  Pace pace_{};
  std::int64_t unlocks_before_run_ = 0;
  Instant backed_up_at_ = Instant::min();  // When the producer may last have waited for room.
  Instant end_seen_at_ = never;
  Instant written_until_{};  // When the tick after the last one written would have been due.
  int refusals_ = 0;
  Instant retry_at_ = Instant::min();

  std::optional<Settling> settling_;
  int settled_owed_ = 0;        // One report for each Stop and Recover.
  bool loss_reported_ = false;  // By the fault that came before this settling.
};

}  // namespace gfpulse::feeder
