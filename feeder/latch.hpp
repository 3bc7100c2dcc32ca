#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <utility>

#include "feeder/messages.hpp"
#include "sink/sink.hpp"

namespace gfpulse::feeder {

// The laser latch. An unlock carries a ticket, the count of locks when it was asked for, and holds only while
// no other lock has come. `lock` and `ticket` are for any thread, the rest for the feeder's.
class Latch {
 public:
  explicit Latch(sink::Sink& sink) : sink_(sink) {}

  // Writes at once, and voids every ticket taken before.
  void lock();
  [[nodiscard]] std::int64_t ticket() const { return locks_; }

  // The feeder's own lock, which voids no ticket.
  void relock();
  void ask_to_unlock(const Unlock& unlock, std::int64_t ticket);
  void forget_unlock() { request_.reset(); }

  // Tries a failed lock again. After three tries it is stuck, and tried once a second.
  void retry_lock(Instant now);
  // Carries out the unlock that was asked for or, unless `permitted`, refuses it.
  std::optional<Unlocked> try_unlock(Instant now, bool permitted);
  [[nodiscard]] Instant next_deadline() const;

  [[nodiscard]] bool held_unlocked() const { return unlocked_under_ == locks_; }
  [[nodiscard]] std::int64_t unlocks() const { return unlocks_; }
  [[nodiscard]] bool lock_in_doubt() const { return lock_failed_ || (lock_tries_ > 0 && !stuck()); }
  [[nodiscard]] bool stuck() const { return lock_tries_ >= most_tries; }
  // True once each time that it has become stuck.
  bool take_alarm() { return std::exchange(alarm_, false); }

 private:
  static constexpr int most_tries = 3;

  struct Request {
    std::int64_t generation;
    std::int64_t ticket;
    int tries = 0;
    Instant retry_at = never;
  };

  void write_lock();
  Unlocked answer(bool succeeded);

  sink::Sink& sink_;
  std::atomic<std::int64_t> locks_{0};
  std::atomic<bool> lock_failed_{false};

  std::optional<std::int64_t> unlocked_under_;  // The ticket of the unlock in force.
  std::int64_t unlocks_ = 0;
  std::optional<Request> request_;
  int lock_tries_ = 0;
  Instant lock_retry_at_ = never;
  bool alarm_ = false;
};

}  // namespace gfpulse::feeder
