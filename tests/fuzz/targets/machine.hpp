#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "bench/sim/sender.hpp"
#include "bench/sim/simulator.hpp"

namespace gfpulse::fuzz {

// Removes and returns the bytes up to and including the first line end, but no more than `most`.
std::string_view take_through_line_end(std::string_view& bytes, std::size_t most = std::string_view::npos);

// Whether M3 or M4 stands outside the line's comments. It shares no code with the interpreter.
bool says_laser_on(std::string_view line);

// The whole controller in the simulator, with a sender, and a count of what comes out.
class Machine final : public sim::Observer {
 public:
  explicit Machine(std::string_view config = "");

  // Whatever came before, a reset darkens the laser, and a cut without a new M3 or M4 stays dark.
  void require_dark_after_reset();

  void on_output(std::string_view text) override;
  void on_port_output(std::string_view text) override;
  void on_written(pulse::Bytes bytes) override;

  std::int64_t oks = 0;
  std::int64_t errors = 0;
  std::int64_t reports = 0;
  std::int64_t port_replies = 0;
  bool fired = false;
  sim::Simulator simulator;

 private:
  sim::LineReader replies_;
};

}  // namespace gfpulse::fuzz
