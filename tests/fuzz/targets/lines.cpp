// The G-code interpreter, and the receive buffer in front of it.
#include <algorithm>
#include <cmath>

#include "checks/report/text.hpp"
#include "controller/gcode/chords.hpp"
#include "controller/gcode/interpreter.hpp"
#include "controller/protocol/input.hpp"
#include "controller/text/lines.hpp"
#include "targets/machine.hpp"
#include "targets/targets.hpp"

namespace gfpulse::fuzz {
namespace {

bool is_within_reach(const Point& point) {
  return std::ranges::all_of(point, [](double mm) { return std::abs(mm) <= gcode::max_coordinate_mm; });
}

// Follows the actions of accepted lines.
struct Head {
  Point position{};
  bool laser_asked_for = false;

  void operator()(const gcode::Move& move) {
    const gcode::Travel& travel = move.travel;
    require(is_within_reach(move.target), "a move ends within the limit of a coordinate");
    require(travel.kind == gcode::Travel::Kind::rapid ||
                (travel.feed_mm_min > 0 && std::isfinite(travel.feed_mm_min)),
            "a move that is no rapid has a feed");
    require(laser_asked_for || !travel.fires(), "nothing fires without an accepted M3 or M4");
    position = move.target;
  }
  void operator()(const gcode::Arc& arc) {
    require(arc.start == position, "an arc starts where the head is");
    require(std::isfinite(gcode::length_mm(arc)), "an arc has a length");
    const std::optional<Point> first = gcode::Chords(arc, 0.002).next();
    require(first.has_value(), "an arc has a chord");
    (*this)(gcode::Move{first.value_or(Point{}), arc.travel});
    (*this)(gcode::Move{arc.target, arc.travel});
  }
  void operator()(const gcode::Dwell& dwell) const {
    require(dwell.seconds >= 0 && dwell.seconds <= gcode::max_dwell_s, "a dwell keeps to its limit");
  }
  void operator()(const auto& /*other*/) const {}
};

void try_jog(const gcode::Interpreter& interpreter, std::string_view words) {
  gcode::Move jog{};
  if (interpreter.read_jog(words, jog) == gcode::Error::none) {
    Head{}(jog);
  }
}

struct Received {
  std::vector<std::string> lines;
  std::vector<protocol::Realtime> commands;

  bool operator==(const Received&) const = default;
};

// Lines are taken out at each line end, as from a controller that keeps up.
Received receive(std::string_view bytes, std::size_t piece_bytes) {
  protocol::Input input;
  Received received;
  while (!bytes.empty()) {
    std::string_view piece = take_through_line_end(bytes, piece_bytes);
    while (const auto command = input.take(piece)) {
      received.commands.push_back(*command);
    }
    require(input.room() <= protocol::Input::capacity, "the buffer holds no more than its capacity");
    while (const auto line = input.next_line()) {
      received.lines.emplace_back(*line);
    }
  }
  return received;
}

// A backspace edits, and so may a lone byte that the protocol has no use for. UTF-8 holds no such byte.
bool is_text(std::string_view line) {
  const auto is_control = [](unsigned char c) { return (c < ' ' && c != '\t') || c == 0x7F; };
  return std::ranges::none_of(line, is_control) && line.find_first_of("?!~") == std::string_view::npos &&
         checks::printable(line).find("\\x") == std::string::npos;
}

void compare_with_file(std::string_view line) {
  const Received received = receive(std::string(line) + '\n', line.size() + 1);
  require(received.commands.empty() && received.lines.size() == 1, "text is one line and no command");
  gcode::Interpreter from_file;
  gcode::Interpreter from_sender;
  std::vector<gcode::Action> actions;
  const bool accepted = from_file.run(line, actions) == gcode::Error::none;
  require(accepted == (from_sender.run(received.lines.front(), actions) == gcode::Error::none) &&
              from_file.state() == from_sender.state(),
          "a line means the same from a sender as from a file");
}

}  // namespace

void try_gcode(std::string_view input) {
  gcode::Interpreter interpreter;
  interpreter.set_package_codes(0b101);
  Head head;
  for (text::Lines lines(input); const auto line = lines.next();) {
    if (line->text.starts_with("$J=")) {
      try_jog(interpreter, line->text.substr(3));
    }
    const gcode::State before = interpreter.state();
    const std::string reason = interpreter.explain(line->text);
    std::vector<gcode::Action> actions;
    const bool accepted = interpreter.run(line->text, actions) == gcode::Error::none;
    require(accepted == reason.empty(), "a line has a reason if and only if it is refused");
    require(accepted || (actions.empty() && interpreter.state() == before), "a refused line changes nothing");
    head.laser_asked_for |= accepted && says_laser_on(line->text);
    for (const gcode::Action& action : actions) {
      std::visit(head, action);
    }
    require(head.position == interpreter.state().position, "the actions lead to the position");
  }
}

void try_input_buffer(std::string_view input) {
  require(receive(input, input.size()) == receive(input, 1), "it does not matter where the bytes are split");
  for (text::Lines lines(input); const auto line = lines.next();) {
    if (line->text.size() < protocol::Input::capacity && is_text(line->text)) {
      compare_with_file(line->text);
    }
  }
}

}  // namespace gfpulse::fuzz
