#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "controller/interface/messages.hpp"
#include "controller/interface/options.hpp"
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

enum class SinkKind { model, null };

// Of the integer in the switches file.
inline constexpr int button_down_bit = 1 << 2;
inline constexpr int lid_closed_bit = 1 << 3;
inline constexpr int interlock_open_bit = 1 << 5;

// What a process is started with.
struct Launch {
  controller::Options options;        // Its tick rate is replaced by that of the configuration file,
  std::optional<TickRate> tick_rate;  // or by this one: GFSINK_RATE.
  Duration stride = std::chrono::milliseconds(100);  // The longest jump in motion. No byte depends on it.
  Duration depth = std::chrono::milliseconds(200);   // GFSINK_DEPTH_MS
  Duration write_stall{};                            // GFSINK_WRITE_STALL_MS
};

// How the pretend homing command behaves.
struct HomingCommand {
  std::optional<Duration> takes = std::chrono::milliseconds(200);  // Nothing: it hangs.
  bool succeeds = true;
  bool ignores_sigterm = false;
};

class Process;
class Surroundings;

// A machine in virtual time: its files, its device and, between `start` and an exit or `kill`, the real
// controller and feeder. Each input acts at `now`, and has had its immediate effects when the call returns.
// Input to a process that is not running is lost.
class Simulator {
 public:
  explicit Simulator(Observer& observer, SinkKind sink = SinkKind::model,
                     const sink::ModelOptions& model = {});
  Simulator(const Simulator&) = delete;
  Simulator& operator=(const Simulator&) = delete;
  ~Simulator();

  void start(const Launch& launch);
  void terminate();                // SIGTERM
  void kill();                     // SIGKILL
  void freeze(Duration duration);  // The process stands still from now, while the device plays on.
  bool running() const;

  Instant now() const;

  // Runs to the next deadline, or to `limit` if that comes first; with neither, no time passes. It stops
  // sooner where the controller needs input, so that a sender can give it at that very instant. Throws
  // std::runtime_error if the controller or the feeder keeps time from passing.
  void step(Instant limit = never);
  void run_for(Duration duration);

  // Nothing is queued, being written or playing.
  bool at_rest() const;

  void connect(const std::string& peer = "::1", bool loopback = true);
  void disconnect();
  void send(std::string_view bytes);  // All at once, as over TCP: too many overrun the input.
  std::size_t input_room() const;

  void connect_port();
  void disconnect_port();
  void send_port(std::string_view bytes);

  // The files outlive a process. No text means no file. The device model sees the switches file too: give it
  // `has_button` if the controller has switches, or else its button is pressed for the operator.
  void set_file(controller::File file, std::optional<std::string> text);
  std::optional<std::string> file(controller::File file) const;
  void refuse_writes(controller::File file, bool refuse);

  void set_homing_command(const HomingCommand& command);

  sink::DeviceModel* model();  // Null with the null sink.

 private:
  void deliver(const controller::Event& event);
  void reap();

  std::unique_ptr<Surroundings> around_;
  std::unique_ptr<Process> process_;
};

}  // namespace gfpulse::sim
