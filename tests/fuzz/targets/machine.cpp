// The sender's protocol and the controller port, through the whole controller.
#include "targets/machine.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "controller/protocol/input.hpp"
#include "controller/protocol/port.hpp"
#include "sink/pulse/tally.hpp"
#include "targets/targets.hpp"

namespace gfpulse::fuzz {
namespace {

using namespace std::chrono_literals;

// These bound the virtual time of an input.
constexpr int most_pieces = 40;
constexpr Duration time_for_piece = 25ms;

}  // namespace

std::string_view take_through_line_end(std::string_view& bytes, std::size_t most) {
  const std::string_view allowed = bytes.substr(0, most);
  const std::string_view piece =
      allowed.substr(0, std::min(allowed.find_first_of("\r\n"), allowed.size()) + 1);
  bytes.remove_prefix(piece.size());
  return piece;
}

bool says_laser_on(std::string_view line) {
  std::string words;
  bool in_comment = false;
  for (const char each : line) {
    const auto c = static_cast<unsigned char>(each);
    if (in_comment || c == '(') {
      in_comment = c != ')';
    } else if (c == ';') {
      break;
    } else if (std::isalpha(c) != 0) {
      words += c == 'M' || c == 'm' ? 'M' : '_';
    } else if (std::isdigit(c) != 0 || c == '.') {
      words += static_cast<char>(c);
    }
  }
  for (auto at = words.find('M'); at != std::string::npos; at = words.find('M', at + 1)) {
    if (const double code = std::strtod(&words[at + 1], nullptr); code >= 3 && code < 4.01) {
      return true;
    }
  }
  return false;
}

Machine::Machine(std::string_view config) : simulator(*this) {
  simulator.set_file(controller::File::config, "rail_settle_s = 0\n" + std::string(config));
  simulator.start({.depth = 20ms});
  simulator.connect();
}

void Machine::require_dark_after_reset() {
  simulator.connect();
  simulator.send("\x18");
  simulator.run_for(time_for_piece);
  fired = false;
  simulator.send("$X\n\nG21 G91 G94 G1 X1 F3000 S1000\n");
  simulator.run_for(4 * time_for_piece);
  require(!fired, "a reset ends M3 and M4");
  require(simulator.running(), "no input ends the controller");
}

void Machine::on_output(std::string_view text) {
  replies_.read(text, [this](std::string_view line) {
    require(line.find('\r') == std::string_view::npos, "no reply has a line end inside it");
    oks += line == "ok" ? 1 : 0;
    errors += line.starts_with("error:") ? 1 : 0;
    reports += line.starts_with('<') ? 1 : 0;
  });
}

void Machine::on_port_output(std::string_view text) { port_replies += std::ranges::count(text, '\n'); }

void Machine::on_written(pulse::Bytes bytes) { fired = fired || pulse::tally(bytes).fire_ticks > 0; }

void try_protocol(std::string_view input) {
  Machine machine;
  protocol::Input shadow;
  std::int64_t lines = 0;
  bool may_fire = false;
  for (int pieces = 0; pieces < most_pieces && !input.empty(); ++pieces) {
    std::string_view piece = take_through_line_end(input);
    const bool all_answered = machine.oks + machine.errors == lines;
    const std::int64_t errors_before = machine.errors;
    machine.simulator.send(piece);
    const bool refused = all_answered && machine.errors > errors_before;

    while (const auto command = shadow.take(piece)) {
      // Each may drop a part of a line, and then the rest reads otherwise than here.
      using enum protocol::Realtime;
      if (command == reset || command == stop || command == jog_cancel || command == overrun) {
        may_fire |= piece.find_first_of("34") != std::string_view::npos;
      }
    }
    while (const auto line = shadow.next_line()) {
      ++lines;
      may_fire |= !refused && says_laser_on(*line);
    }
    machine.simulator.run_for(time_for_piece);
    require(may_fire || !machine.fired, "nothing fires without an accepted M3 or M4");
  }
  machine.require_dark_after_reset();
}

void try_port(std::string_view input) {
  Machine machine;
  machine.simulator.send("M3 S1000\n");
  machine.simulator.connect_port();
  std::int64_t requests = 0;
  for (int pieces = 0; pieces < most_pieces && !input.empty(); ++pieces) {
    const std::string_view piece = take_through_line_end(input);
    requests += piece.ends_with('\n') ? 1 : 0;
    machine.simulator.send_port(piece);
    machine.simulator.run_for(time_for_piece);
  }
  require(!machine.fired, "nothing from the port fires, even under M3");
  require(machine.port_replies <= requests, "a request has one reply at most");
  require(machine.oks + machine.errors <= 1, "the sender gets no answer to a request of the port");
  machine.require_dark_after_reset();
}

}  // namespace gfpulse::fuzz
