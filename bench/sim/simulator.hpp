#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "bench/sim/observer.hpp"
#include "bench/sim/options.hpp"
#include "controller/config/mechanics.hpp"
#include "sink/model/device_model.hpp"

namespace gfpulse::sim {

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

  void connect();  // Over loopback.
  void connect_from_outside();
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
  config::Mechanics configured_mechanics() const;

  void set_homing_command(const HomingCommand& command);

  sink::DeviceModel* model();  // Null with the null sink.

 private:
  void deliver(const controller::Event& event);
  void reap();

  std::unique_ptr<Surroundings> around_;
  std::unique_ptr<Process> process_;
};

}  // namespace gfpulse::sim
