#pragma once

#include <memory>
#include <optional>
#include <string>

#include "feeder/messages.hpp"
#include "feeder/options.hpp"
#include "feeder/tick_queue.hpp"
#include "sink/sink.hpp"

namespace gfpulse::feeder {

// Paces the queue's ticks into a sink, and runs the device's sequences. It reads no clock and never sleeps;
// only a call to the sink can hold it up. `submit` is for any one other thread, the rest for the feeder's
// own.
class Feeder {
 public:
  // Start-up begins with the first `advance`.
  Feeder(Instant now, const Options& options, sink::Sink& sink, TickQueue& queue);
  Feeder(const Feeder&) = delete;
  Feeder& operator=(const Feeder&) = delete;
  ~Feeder();

  // Lock and Stop reach the sink before this returns. Every command then needs an `advance`.
  void submit(Instant now, const Command& command);

  // Writes every tick that is due, however early it is called. In virtual time, first advance the device
  // model and the producer to the same instant.
  void advance(Instant now);

  // When `advance` is next needed, or `never`. It may be the instant of the last call, or earlier.
  [[nodiscard]] Instant next_deadline() const;

  [[nodiscard]] std::optional<Report> next_report();

  // Why start-up failed, if it did. The reports are then Interrupted and Finished, unasked.
  [[nodiscard]] const std::optional<std::string>& start_failure() const;

 private:
  class Core;
  std::unique_ptr<Core> core_;
};

}  // namespace gfpulse::feeder
