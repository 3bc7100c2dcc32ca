#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include "sink/pulse/byte.hpp"
#include "sink/pulse/time.hpp"

namespace gfpulse::feeder {

// A ring for one producing and one consuming thread. Items are numbered from the first ever pushed.
template <class Item, std::int64_t capacity>
class Ring {
 public:
  std::int64_t pushed() const { return pushed_.load(std::memory_order_acquire); }
  std::int64_t popped() const { return popped_.load(std::memory_order_acquire); }
  std::int64_t room() const { return capacity - (pushed() - popped()); }
  bool half_full() const { return room() < capacity / 2; }

  // The free slots, and `count` items that are pushed and not yet popped. Both spans stop where the ring
  // wraps, so they may be shorter than what is there.
  std::span<Item> writable() { return stretch(pushed(), room()); }
  std::span<const Item> peek(std::int64_t first, std::int64_t count) { return stretch(first, count); }

  void push(std::int64_t count) { pushed_.store(pushed() + count, std::memory_order_release); }
  void pop(std::int64_t count) { popped_.store(popped() + count, std::memory_order_release); }

 private:
  std::span<Item> stretch(std::int64_t first, std::int64_t count) {
    const std::int64_t start = first % capacity;
    return {items_.data() + start, static_cast<std::size_t>(std::min(count, capacity - start))};
  }

  std::vector<Item> items_ = std::vector<Item>(capacity);
  alignas(64) std::atomic<std::int64_t> pushed_{0};
  alignas(64) std::atomic<std::int64_t> popped_{0};
};

// Something that takes effect ahead of a tick. It is pushed before that tick is.
struct Mark {
  enum class Kind : std::uint8_t {
    begin,  // A run starts from rest. `value` is the Instant of the request, as a count of nanoseconds.
    duty,   // `value` is the duty from here on. One precedes every `begin`, for the run's leading power byte.
    permit,  // FIRE from here on was produced under permit number `value`.
    end,     // The head is at rest. Only a `duty`, a `permit` or a `begin` can follow.
  };

  Ticks tick;
  Kind kind;
  std::int64_t value;
};

// All that the producer hands to the feeder: tick bytes, never power bytes, and the marks between them.
struct TickQueue {
  // Over 1.5 s at the highest tick rate, so that a stalled write does not hold the producer back.
  Ring<pulse::Byte, 1 << 18> ticks;
  Ring<Mark, 1 << 14> marks;

  // The feeder writes FIRE only if it was produced under this permit. Permits count from 1 and are never
  // used again, so a store here darkens every tick that is not yet written, for good.
  std::atomic<std::int64_t> valid_permit{0};

  // For the producer, which must have left room. `ahead` counts from the next tick that it will push.
  void mark(Ticks ahead, Mark::Kind kind, std::int64_t value = 0) {
    marks.writable().front() = {ticks.pushed() + ahead, kind, value};
    marks.push(1);
  }
};

}  // namespace gfpulse::feeder
