#include "controller/host/flags.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <getopt.h>

#include <array>
#include <limits>

#include "controller/text/text.hpp"

namespace gfpulse::host {
namespace {

constexpr std::size_t longest_store_path = 127;

std::uint16_t port_flag(std::string_view text) {
  const int port = text::to_count(text).value_or(0);
  if (port < 1 || port > std::numeric_limits<std::uint16_t>::max()) {
    throw UsageError(fmt::format("-p needs a port from 1 to 65535, not {:?}", text));
  }
  return static_cast<std::uint16_t>(port);
}

std::string address_flag(const std::string& text) {
  in6_addr parsed{};
  if (::inet_pton(AF_INET, text.c_str(), &parsed) != 1 && ::inet_pton(AF_INET6, text.c_str(), &parsed) != 1) {
    throw UsageError(fmt::format("-b needs an IPv4 or IPv6 address, not {:?}", text));
  }
  return text;
}

std::string store_flag(const std::string& text) {
  if (text.empty() || text.size() > longest_store_path) {
    throw UsageError(fmt::format("-e needs a path of 1 to {} characters", longest_store_path));
  }
  return text;
}

}  // namespace

Flags parse_flags(std::span<char*> arguments) {
  static constexpr std::array<option, 3> long_flags{
      {{"help", no_argument, nullptr, 'h'}, {"version", no_argument, nullptr, 'v'}, {}}};
  const int count = static_cast<int>(arguments.size());
  Flags flags;
  optind = 0;  // Starts getopt afresh.
  while (true) {
    const auto position = static_cast<std::size_t>(optind == 0 ? 1 : optind);
    switch (::getopt_long(count, arguments.data(), "+:p:b:e:vh", long_flags.data(), nullptr)) {
      case 'p':
        flags.port = port_flag(optarg);
        break;
      case 'b':
        flags.address = address_flag(optarg);
        break;
      case 'e':
        flags.store = store_flag(optarg);
        break;
      case 'v':
        flags.action = Flags::Action::version;
        break;
      case 'h':
        flags.action = Flags::Action::help;
        break;
      case ':':
        throw UsageError(fmt::format("-{} needs a value", static_cast<char>(optopt)));
      case -1:
        if (optind == count) {
          return flags;
        }
        [[fallthrough]];
      default:
        throw UsageError(fmt::format("unknown argument {:?}", std::string_view(arguments[position])));
    }
  }
}

std::string_view usage() {
  return R"(Usage: gfcontroller [-p PORT] [-b ADDRESS] [-e FILE]

A grblHAL-compatible laser controller for the Glowforge pulse device.

  -p PORT        Serve one sender on this TCP port, in place of standard input and output
  -b ADDRESS     Listen on this IPv4 or IPv6 address (default: loopback; with GFSINK, all interfaces)
  -e FILE        Keep the settings in this file (default: EEPROM.DAT)
  -v, --version  Print the version
  -h, --help     Print this text

Environment:
  GFSINK         The pulse device, /dev/glowforge. Without it the pulses go to a null sink
  GFSINK_DUMP    A file that receives every pulse byte; `gfpulse check` judges it
  GFHOME_CONF    The machine's configuration file
  FFLOG_STDERR   Set to 1 to copy the log to standard error
The manual page running.md lists the others.

Exit status: 0 after SIGINT or SIGTERM; 1 for a bad argument or a failed start; 2 if the dump or a log
file is incomplete; 251 if the port cannot be opened.
)";
}

}  // namespace gfpulse::host
