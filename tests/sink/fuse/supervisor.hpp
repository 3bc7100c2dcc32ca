#pragma once

#include <atomic>
#include <optional>
#include <string>
#include <string_view>
#include <thread>

#include "controller/host/posix/process.hpp"
#include "rig/client.hpp"

namespace gfpulse::sink {

// Stands in for the machine's supervisor: it answers the cooling reports, publishes a clean verdict, and runs
// gfcontroller with GFSINK set. The sender is the controller's standard input and output.
class Supervisor {
 public:
  // With `pulse_descriptor`, the controller inherits the device.
  explicit Supervisor(std::optional<int> pulse_descriptor);
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;
  ~Supervisor();

  void send(std::string_view text) const;
  [[nodiscard]] static std::string heard();
  [[nodiscard]] const posix::Process& controller() const { return *controller_; }

 private:
  void play_cooling_engine() const;

  live::Listener listener_{80};  // Of the test's private loopback.
  posix::Descriptor input_;
  std::optional<posix::Process> controller_;
  std::atomic<bool> over_{false};
  std::thread cooling_;
};

}  // namespace gfpulse::sink
