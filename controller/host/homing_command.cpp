#include "controller/host/homing_command.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <asio/post.hpp>
#include <csignal>

#include "controller/host/posix/files.hpp"

namespace gfpulse::host {

HomingCommand::HomingCommand(Loop& loop, const Setup& setup, const Logger& log)
    : loop_(loop), setup_(setup), log_(log), ending_(loop.io) {}

posix::Launch HomingCommand::launch(Instant now, const controller::StartHoming& homing) const {
  posix::Launch launch{.arguments = {"/bin/sh", "-c", homing.command}};
  launch.environment["GFHOME_DEADLINE"] =
      fmt::format("{:.3f}", to_seconds(now.time_since_epoch() + homing.share));
  launch.environment["GFHOME_PARK_HALF_STEPS"] = std::to_string(homing.park_half_steps);
  if (setup_.cooling.secret) {
    launch.environment[secret_variable] = *setup_.cooling.secret;
  }
  if (setup_.pulse_descriptor) {
    launch.inherited = {*setup_.pulse_descriptor};
  } else {
    launch.environment.erase("GF_PULSE_FD");
  }
  return launch;
}

void HomingCommand::start(Instant now, const controller::StartHoming& homing) {
  try {
    // Standard input and output may be the sender's.
    const posix::Descriptor nothing = posix::open_file("/dev/null", O_RDONLY);
    posix::Launch shell = launch(now, homing);
    shell.input = nothing.get();
    shell.output = setup_.controller.console ? STDERR_FILENO : STDOUT_FILENO;
    process_.emplace(shell);
    ending_.assign(posix::checked(::dup(process_->descriptor()), "dup"));
    ending_.async_wait(asio::posix::stream_descriptor::wait_read,
                       [this](std::error_code /*never*/) { reap(); });
  } catch (const std::system_error& error) {
    process_.reset();
    log_.write(LogLevel::error, fmt::format("cannot run the homing command: {}", error.what()));
    asio::post(loop_.io, [this] { loop_.deliver(controller::HomingEnded{.succeeded = false}); });
  }
}

void HomingCommand::signal(const controller::SignalHoming& request) const {
  if (process_) {
    process_->signal_group(request.kill ? SIGKILL : SIGTERM);
  }
}

void HomingCommand::reap() {
  const posix::Ending ending = process_->ending().value_or(posix::Ending{.signal = SIGKILL});
  ending_.close();
  process_.reset();
  if (!ending.succeeded()) {
    log_.write(LogLevel::warning, ending.status
                                      ? fmt::format("the homing command ended with status {}", *ending.status)
                                      : fmt::format("the homing command ended on signal {}", *ending.signal));
  }
  loop_.deliver(controller::HomingEnded{ending.succeeded()});
}

}  // namespace gfpulse::host
