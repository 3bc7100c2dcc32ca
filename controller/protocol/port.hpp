#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "controller/gcode/dialect.hpp"

// The requests of the controller port, grbl.ctl.
namespace gfpulse::protocol::port {

// Those without an argument.
enum class Verb : std::uint8_t {
  state,
  cancel,
  release,
  energize,
  home,
  tray_in,
  tray_out,
  envelope_open,
  envelope_apply,
  sender_out,
  sender_in,
};

struct Jog {
  std::string words;
};
struct SetCodes {
  gcode::PackageCodes codes;
};
struct CodeResult {
  std::int64_t sequence;
  bool succeeded;
  std::string text;
};
// A request that is wrong whatever the machine is doing.
struct Refusal {
  std::string_view reply;  // Without its LF.
};

using Request = std::variant<Refusal, Verb, Jog, SetCodes, CodeResult>;

Request parse_request(std::string_view line);

// Splits one client's bytes into requests. Assign a new one for each client.
class Reader {
 public:
  static constexpr std::size_t longest_request = 159;
  static constexpr std::size_t most_waiting = 1024;

  // False if a request is too long, or too many are waiting: close the connection.
  [[nodiscard]] bool take(std::string_view bytes);

  [[nodiscard]] std::optional<Request> next_request();

 private:
  std::string partial_;
  std::deque<Request> waiting_;
};

}  // namespace gfpulse::protocol::port
