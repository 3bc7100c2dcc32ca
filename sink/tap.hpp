#pragma once

#include <atomic>
#include <functional>
#include <string_view>

#include "sink/pulse/time.hpp"
#include "sink/sink.hpp"

namespace gfpulse::sink {

// Any of the callbacks may be empty. Lines come without their newline, on whichever thread made the call.
struct TapOptions {
  std::function<void(pulse::Bytes)> dump;           // GFSINK_DUMP: every byte that the sink accepted.
  std::function<void(std::string_view)> latch_log;  // GFSINK_LATCH_LOG: "lock", "unlock", "lock-failed"...
  std::function<void(std::string_view)> attribute_log;  // GFSINK_ATTR_LOG: "cnc/stop 1". Not the LEDs.

  // GFSINK_WRITE_STALL_MS: the first write more than half a second into a run is held this long, by `block`.
  // On the wall clock that sleeps. In virtual time it lets all but the feeder run on: it may call
  // Feeder::submit, and nothing else of the feeder.
  Duration write_stall{};
  std::function<void(Duration)> block;
};

// Passes every call on to another sink, and tells of it.
class Tap final : public Sink {
 public:
  Tap(Sink& inner, TapOptions options);

  Error open() override { return inner_.open(); }
  Error arm_dead_man() override { return inner_.arm_dead_man(); }
  void close() override { inner_.close(); }
  Error write(pulse::Bytes bytes) override;
  Error seek(Clear what) override { return inner_.seek(what); }
  Error set(Attribute attribute, std::int64_t value) override;
  Reading<std::int64_t> get(Attribute attribute) override { return inner_.get(attribute); }
  Reading<State> state() override { return inner_.state(); }
  Reading<Counters> counters() override { return inner_.counters(); }
  void note_skipped_unlock() override { log_latch("unlock-skipped"); }

 private:
  void log_latch_write(bool lock, Error error);
  void log_latch(std::string_view word) const;

  Sink& inner_;
  TapOptions options_;
  std::atomic<bool> maybe_unlocked_{false};
  std::int64_t tick_hertz_ = 0;
  bool streaming_ = false;
  std::int64_t bytes_in_run_ = 0;
};

}  // namespace gfpulse::sink
