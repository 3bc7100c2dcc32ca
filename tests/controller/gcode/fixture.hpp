#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "controller/gcode/interpreter.hpp"

namespace gfpulse::gcode {

// An interpreter, and a short notation for what it does. In a program, " / " separates lines.
struct Fixture {
  // Runs lines that must be accepted, and returns the actions of the last.
  std::vector<Action> actions(std::string_view program);

  // The same, as text: "rapid 1,2,0; cut 3,2,0 F100".
  std::string run(std::string_view program);

  // Runs all but the last line as above, and returns the number with which the last is answered.
  int answer(std::string_view program);

  std::string position() const;
  const State& state() const { return interpreter.state(); }

  Interpreter interpreter;
};

std::string text_of(const Point& point);

struct Answer {
  std::string_view program;
  int number;
};

// Each program runs on a new interpreter.
void expect_answers(std::initializer_list<Answer> answers);

}  // namespace gfpulse::gcode
