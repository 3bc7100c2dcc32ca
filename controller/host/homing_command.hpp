#pragma once

#include <asio/posix/stream_descriptor.hpp>
#include <optional>

#include "controller/host/logger.hpp"
#include "controller/host/loop.hpp"
#include "controller/host/posix/process.hpp"
#include "controller/host/setup.hpp"

namespace gfpulse::host {

// Runs the camera home's command in a shell. Whatever it leaves running is killed when it ends, because the
// controller then takes the device back.
class HomingCommand {
 public:
  HomingCommand(Loop& loop, const Setup& setup, const Logger& log);

  void start(Instant now, const controller::StartHoming& homing);
  void signal(const controller::SignalHoming& request) const;

 private:
  posix::Launch launch(Instant now, const controller::StartHoming& homing) const;
  void reap();

  Loop& loop_;
  const Setup& setup_;
  const Logger& log_;
  std::optional<posix::Process> process_;
  asio::posix::stream_descriptor ending_;
};

}  // namespace gfpulse::host
