#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace gfpulse::host {

struct Flags {
  enum class Wish { run, help, version };

  Wish wish = Wish::run;
  std::optional<std::uint16_t> port;   // Without one the sender is standard input.
  std::optional<std::string> address;  // An IPv4 or IPv6 literal.
  std::string store = "EEPROM.DAT";
};

class UsageError : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

// `arguments` begins with the program's name.
Flags parse_flags(std::span<char*> arguments);

std::string_view usage();

}  // namespace gfpulse::host
