#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "feeder/tick_queue.hpp"

namespace gfpulse::feeder {

// Turns the queue's ticks and marks into the bytes for the device: it places the power bytes, and is the
// last gate on FIRE. Bytes leave the queue only at `commit`, so a refused write is gated anew when it is
// tried again.
class QueueReader {
 public:
  explicit QueueReader(TickQueue& queue) : queue_(queue) {}

  // Takes in what the producer has pushed, as far as the next `begin`.
  void look();
  // Where the run ends, if that is known; and when the next one was asked for, if it was.
  [[nodiscard]] std::optional<Ticks> end() const { return end_; }
  [[nodiscard]] std::optional<Instant> request() const { return request_; }
  // The run that was asked for becomes the current one.
  void accept_request();
  [[nodiscard]] std::int64_t run() const { return run_; }

  // The next tick to be written.
  [[nodiscard]] Ticks tick() const { return at_.tick; }
  // The producer may be waiting for room.
  [[nodiscard]] bool backed_up() const { return queue_.ticks.half_full() || queue_.marks.half_full(); }

  // The bytes for the ticks before `until`, as many as there are in this run.
  [[nodiscard]] pulse::Bytes stage(Ticks until, bool unlocked);
  // A power byte and `pad` dark ticks, for the run that was asked for.
  [[nodiscard]] pulse::Bytes stage_lead_in(Ticks pad);
  void commit();

  // Drops every tick. The marks still count.
  void drop_all();

 private:
  struct Cursor {
    Ticks tick = 0;
    std::int64_t mark = 0;
    int duty = 0;
    int written_duty = 0;
    std::int64_t permit = 0;
  };

  void unstage();
  Ticks apply_marks();

  TickQueue& queue_;
  Ticks ticks_seen_ = 0;
  std::int64_t marks_seen_ = 0;
  std::optional<Ticks> end_;
  std::optional<Instant> request_;
  std::int64_t run_ = 0;

  Cursor at_;  // As far as is committed.
  Cursor after_staged_;
  std::vector<pulse::Byte> staged_;
};

}  // namespace gfpulse::feeder
