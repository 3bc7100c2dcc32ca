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
  struct Entry {
    Command command;
    std::int64_t latch_ticket;
  };

  void post(Instant now, const Entry& entry) {
    const std::scoped_lock guard(mutex_);
    entries_.push_back(entry);
    waiting_since_ = std::min(waiting_since_, now);
  }

  // Swaps buffers, so that neither thread allocates once both have grown.
  void collect(std::vector<Entry>& entries) {
    entries.clear();
    const std::scoped_lock guard(mutex_);
    entries.swap(entries_);
    waiting_since_ = never;
  }

  [[nodiscard]] Instant waiting_since() const {
    const std::scoped_lock guard(mutex_);
    return waiting_since_;
  }

 private:
  mutable std::mutex mutex_;
  std::vector<Entry> entries_;
  Instant waiting_since_ = never;
};

}  // namespace gfpulse::feeder
