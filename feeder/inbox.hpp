#pragma once

#include <algorithm>
#include <cstdint>
#include <mutex>
#include <vector>

#include "feeder/messages.hpp"

namespace gfpulse::feeder {

// Commands on their way to the feeder's thread. The mutex is never held across a call to the sink.
class Inbox {
 public:
  struct Letter {
    Command command;
    std::int64_t latch_ticket;
  };

  void post(Instant now, const Letter& letter) {
    const std::scoped_lock guard(mutex_);
    letters_.push_back(letter);
    waiting_since_ = std::min(waiting_since_, now);
  }

  // Swaps buffers, so that neither thread allocates once both have grown.
  void collect(std::vector<Letter>& letters) {
    letters.clear();
    const std::scoped_lock guard(mutex_);
    letters.swap(letters_);
    waiting_since_ = never;
  }

  [[nodiscard]] Instant waiting_since() const {
    const std::scoped_lock guard(mutex_);
    return waiting_since_;
  }

 private:
  mutable std::mutex mutex_;
  std::vector<Letter> letters_;
  Instant waiting_since_ = never;
};

}  // namespace gfpulse::feeder
