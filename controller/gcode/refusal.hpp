#pragma once

#include <fmt/core.h>

#include <string>

#include "controller/gcode/error.hpp"

namespace gfpulse::gcode {

// The first thing found wrong with a line. Reading a line changes nothing, so a reader may carry on past a
// failed requirement, and the outcome is looked at once, at the end.
class Refusal {
 public:
  Refusal() = default;

  // Also puts the reason into words.
  explicit Refusal(std::string& reason) : reason_(&reason) {}

  template <class... Args>
  bool require(bool met, Error error, fmt::format_string<Args...> reason, Args... args) {
    if (!met) [[unlikely]] {
      record(error, reason, fmt::make_format_args(args...));
    }
    return met;
  }

  bool refused() const { return error_ != Error::none; }
  Error error() const { return error_; }

 private:
  void record(Error error, fmt::string_view reason, fmt::format_args args);

  Error error_ = Error::none;
  std::string* reason_ = nullptr;
};

}  // namespace gfpulse::gcode
