#include "controller/host/logger.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <syslog.h>

#include <algorithm>
#include <array>
#include <ctime>

namespace gfpulse::host {
namespace {

// A pipe takes a line of this size whole or not at all.
constexpr std::size_t longest_log_text = 1000;

// 0 for `off`, 1 for the first LogLevel, and so on.
std::optional<int> wordiness(std::string_view name) {
  static constexpr std::array<std::string_view, 6> names{"off",    "error", "warning",
                                                         "notice", "info",  "debug"};
  const auto* const found = std::ranges::find(names, name);
  return found == names.end() ? std::nullopt : std::optional(static_cast<int>(found - names.begin()));
}

std::string printable(std::string_view text) {
  std::string line(text.substr(0, longest_log_text));
  std::ranges::replace_if(
      line, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, '?');
  return line;
}

// False if the line is lost.
bool to_stderr_if_ready(std::string_view text) {
  const std::string line = fmt::format("grblhal: {}\n", text);
  pollfd errors{.fd = STDERR_FILENO, .events = POLLOUT};
  return ::poll(&errors, 1, 0) == 1 && ::write(STDERR_FILENO, line.data(), line.size()) > 0;
}

}  // namespace

std::optional<LogLevel> log_threshold(const std::optional<std::string>& requested,
                                      const config::Config& config) {
  const config::Config defaults;
  const int configured = std::max(wordiness(config.log_disk).value_or(*wordiness(defaults.log_disk)),
                                  wordiness(config.log_remote).value_or(*wordiness(defaults.log_remote)));
  const int level = wordiness(requested.value_or("")).value_or(configured);
  return level == 0 ? std::nullopt : std::optional(static_cast<LogLevel>(level - 1));
}

Logger::Logger(const LogSetup& setup, const config::Config& config)
    : threshold_(log_threshold(setup.level, config)),
      socket_path_(setup.socket),
      socket_(setup.socket ? ::socket(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0) : -1),
      to_stderr_(setup.to_stderr || ::isatty(STDERR_FILENO) == 1) {}

void Logger::write(LogLevel level, std::string_view text) const {
  if (!threshold_ || level > *threshold_) {
    return;
  }
  const std::string line = printable(text);
  if (socket_) {
    to_syslog(level, line);
  }
  if (to_stderr_) {
    to_stderr_if_ready(line);
  }
}

// Not syslog(3), which blocks and has a fixed path. Addressing each datagram outlives a restart of the
// daemon.
void Logger::to_syslog(LogLevel level, std::string_view text) const {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  std::array<char, 32> stamp{};
  std::strftime(stamp.data(), stamp.size(), "%b %e %H:%M:%S", ::localtime_r(&now, &local));
  const int priority = LOG_DAEMON | (LOG_ERR + static_cast<int>(level));
  const std::string datagram =
      fmt::format("<{}>{} grblhal[{}]: {}", priority, stamp.data(), ::getpid(), text);

  sockaddr_un address{.sun_family = AF_UNIX};
  socket_path_->native().copy(address.sun_path, sizeof address.sun_path - 1);
  ::sendto(socket_.get(), datagram.data(), datagram.size(), 0, reinterpret_cast<sockaddr*>(&address),
           sizeof address);
}

}  // namespace gfpulse::host
