#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "sink/pulse/time.hpp"
#include "sink/sink.hpp"

namespace gfpulse::feeder {

// Why something could not be done, for the log. Empty if it could.
using Trouble = std::optional<std::string>;

[[nodiscard]] Trouble trouble_with(std::string_view call, sink::Error error);
[[nodiscard]] Trouble trouble_with(sink::Attribute attribute, sink::Error error);

// The sink, with our own account of what is in its ring and where it has been.
class Device {
 public:
  explicit Device(sink::Sink& sink) : sink_(sink) {}

  [[nodiscard]] sink::Sink& sink() const { return sink_; }
  Trouble set(sink::Attribute attribute, std::int64_t value);

  // Taken over and configured, and not lent.
  [[nodiscard]] bool ours() const { return ours_; }
  // Empties the ring, and counts steps on from where they stood when the device was last ours.
  Trouble adopt();
  void give_up();

  // For any thread. The stream stands still from here until `acknowledge_stop`.
  void stop_at_once();
  [[nodiscard]] bool stop_pending() const { return stops_pending_ > 0; }
  // False if `stop` has to be written again.
  bool acknowledge_stop();
  sink::Error run();

  sink::Error append(pulse::Bytes bytes);
  // Appends a dark tick if the last one was lit.
  sink::Error darken();
  sink::Error clear_ring();
  [[nodiscard]] std::int64_t bytes_written() const { return bytes_written_; }
  [[nodiscard]] bool ends_lit() const { return ends_lit_; }

  // Trouble unless the ring holds just the last `unplayed` bytes that we wrote. Anything else is residue.
  [[nodiscard]] Trouble check_ring(std::int64_t unplayed);
  // Since `zero_steps`, and only while the device was ours. Empty if the counters cannot be read.
  std::optional<Steps> played_steps();
  sink::Error zero_steps();
  // Whether the driver has counted one since the last call.
  bool saw_underrun();

 private:
  sink::Sink& sink_;
  std::atomic<bool> ours_{false};
  std::atomic<int> stops_pending_{0};
  std::atomic<bool> stop_missed_{false};

  std::int64_t bytes_written_ = 0;  // Since the ring was cleared.
  bool ends_lit_ = false;
  PerAxis<std::int32_t> counted_{};  // The step counters as last read.
  Steps played_{};
  std::optional<std::int64_t> underruns_;
};

}  // namespace gfpulse::feeder
