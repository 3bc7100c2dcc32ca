#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "bench/drill/language/drill.hpp"
#include "bench/drill/language/halt.hpp"
#include "bench/sim/simulator.hpp"

namespace gfpulse::drill {

enum class Link { sender, port };
enum class Signal { term, interrupt, kill };

// As a shell has it, the status of a process that a signal ended is 128 more than its number.
inline constexpr int signalled_status = 128;
inline constexpr int killed_status = signalled_status + 9;

// An empty value unsets the variable.
using Variables = std::map<std::string, std::string, std::less<>>;

// A controller that a drill can be run against. All that it does is told to the observer it was made with,
// from within these calls. A drill calls only what its abilities cover.
class Target {
 public:
  Target() = default;
  Target(const Target&) = delete;
  Target& operator=(const Target&) = delete;
  virtual ~Target() = default;

  virtual Instant now() const = 0;
  // Lets time pass, up to `limit`. It may return sooner, and does when there is output.
  virtual void pass(Instant limit) = 0;
  // No more bytes are on their way into the stream, as far as it can tell.
  virtual bool still() const = 0;
  // Counts its looks at the stream and the logs, if it has to look. It is the `when` of the timeline.
  virtual std::int64_t round() const { return 0; }
  // How long a live controller may take to answer `?`, to accept a connection, or to exit.
  virtual Duration patience() const { return std::chrono::seconds(10); }

  virtual void connect(Link link) = 0;
  virtual void disconnect(Link link) = 0;
  virtual void send(Link link, std::string_view bytes) = 0;

  // Returns false if there is no operator, and the switches are a file.
  virtual bool ask_operator(std::string_view /*instruction*/) { return false; }

  // With can::process.
  virtual void start(const Variables& /*variables*/) {}
  virtual std::optional<int> process_id() const { return std::nullopt; }  // Of a real process that runs.
  virtual void signal(Signal /*signal*/) {}
  virtual void freeze(Duration /*duration*/) {}
  virtual void write_file(controller::File /*file*/, const std::optional<std::string>& /*text*/) {}
  virtual std::optional<std::string> read_file(controller::File /*file*/) { return std::nullopt; }
  virtual void set_homing_command(const sim::HomingCommand& /*command*/) {}

  // With can::virtual_time.
  virtual sim::Simulator* simulator() { return nullptr; }

  bool simulated() { return simulator() != nullptr; }
  sink::DeviceModel* model() { return simulated() ? simulator()->model() : nullptr; }
};

// A kind of target: what it can do, and how to make a new one for a drill.
struct TargetKind {
  Abilities abilities;
  std::function<std::unique_ptr<Target>(sim::Observer&, const Drill&)> make;
};

// Our controller and feeder in the simulator: on the device model, unless the drill requires the null sink.
TargetKind virtual_target();

// A program that takes the reference controller's flags and variables, started anew for each drill.
TargetKind spawn_target(const std::string& program, Duration patience = std::chrono::seconds(10));

struct Remote {
  std::string host;
  std::string port;
  std::string dump;  // Empty if the stream cannot be read from here.
  std::function<void(std::string_view)> tell_operator;
  std::function<void(std::string_view)> ask_operator;  // Returns when it has been done.
};

// A controller that is running already.
TargetKind connect_target(const Remote& remote);

}  // namespace gfpulse::drill
