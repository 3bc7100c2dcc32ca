#pragma once

#include <optional>
#include <string_view>

#include "controller/interface/messages.hpp"
#include "controller/standing.hpp"
#include "sink/model/device_model.hpp"
#include "sink/pulse/byte.hpp"

namespace gfpulse::sim {

// All that can be seen of a simulated controller from outside. It is called from within the simulator, so it
// must not call back into it, except for `now`.
class Observer {
 public:
  virtual ~Observer() = default;

  virtual void on_output(std::string_view /*text*/) {}  // To the sender.
  virtual void on_sender_dropped() {}
  virtual void on_port_output(std::string_view /*text*/) {}
  virtual void on_port_dropped() {}
  virtual void on_log(const controller::Log& /*log*/) {}
  virtual void on_exit(int /*status*/) {}
  // The one look inside: at the start, and after each change.
  virtual void on_standing(const controller::Standing& /*standing*/) {}

  virtual void on_written(pulse::Bytes /*bytes*/) {}  // What GFSINK_DUMP receives.
  virtual void on_write_stuck() {}  // The next bytes to be written have left the feeder already.
  // What the machine emits. From the null sink, the same. From the model, the bytes as they play, less any
  // FIRE that made no light, and a dark tick where a run is cut short.
  virtual void on_bytes(pulse::Bytes /*bytes*/) {}
  virtual void on_run_began() {}  // Both from the model alone.
  virtual void on_run_ended(sink::RunEnd /*how*/) {}
  virtual void on_latch(std::string_view /*word*/) {}
  virtual void on_attribute(std::string_view /*line*/) {}

  // Returns how long the answer takes, or nothing if there is to be none.
  virtual std::optional<Duration> on_cooling_report(std::string_view /*query*/) { return Duration{}; }

  virtual void on_homing_started(const controller::StartHoming& /*homing*/, std::string_view /*secret*/) {}
  virtual void on_homing_ended() {}
};

}  // namespace gfpulse::sim
