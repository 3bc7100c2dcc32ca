#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "controller/host/errors.hpp"

namespace gfpulse::host {

struct Flags {
  enum class Action { run, help, version };

  Action action = Action::run;
  std::optional<std::uint16_t> port;   // Without one the sender is standard input.
  std::optional<std::string> address;  // An IPv4 or IPv6 literal.
  std::string store = "EEPROM.DAT";
};

// `arguments` begins with the program's name. Throws UsageError.
Flags parse_flags(std::span<char*> arguments);

std::string_view usage();

}  // namespace gfpulse::host
