#pragma once

#include <optional>
#include <string_view>

#include "controller/host/posix/descriptor.hpp"
#include "controller/host/setup.hpp"
#include "controller/interface/messages.hpp"

namespace gfpulse::host {

using controller::LogLevel;

// The wordiest level that is wanted, or none for `off`. `requested` overrides the configuration.
std::optional<LogLevel> log_threshold(const std::optional<std::string>& requested,
                                      const config::Config& config);

// Writes to syslog's socket and to standard error, from any thread. It never waits: a line that does not fit
// is lost, since a stuck reader must not stop a cut.
class Logger {
 public:
  Logger(const LogSetup& setup, const config::Config& config);

  void write(LogLevel level, std::string_view text) const;

 private:
  void to_syslog(LogLevel level, std::string_view text) const;

  std::optional<LogLevel> threshold_;
  std::optional<Path> socket_path_;
  posix::Descriptor socket_;
  bool to_stderr_;
};

}  // namespace gfpulse::host
