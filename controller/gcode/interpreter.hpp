#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "controller/gcode/actions.hpp"
#include "controller/gcode/dialect.hpp"
#include "controller/gcode/error.hpp"
#include "controller/gcode/state.hpp"

namespace gfpulse::gcode {

// Turns lines of G-code into actions. A copy is a snapshot.
class Interpreter {
 public:
  // Takes a raw line without its line end, and appends what it asks for to `out`. A refused line changes
  // nothing and appends nothing.
  [[nodiscard]] Error run(std::string_view line, std::vector<Action>& out);

  // Why `run` refuses this line in the present state, in a sentence more exact than `describe` gives.
  // Empty if the line would be accepted.
  std::string explain(std::string_view line) const;

  // Reads what follows `$J=`. The caller that queues the move then calls `set_position`.
  [[nodiscard]] Error read_jog(std::string_view words, Move& move) const;

  const State& state() const { return state_; }

  // A soft reset. The position and the stored offsets stay.
  void reset();

  // As M5 S0.
  void stop_laser() {
    state_.modes.laser = Laser::off;
    state_.power = 0;
  }

  void set_position(const Point& position) { state_.position = position; }
  void set_flood(bool on) { state_.modes.flood = on; }
  void set_offsets(const Offsets& offsets) { state_.offsets = offsets; }
  void set_dialect(const Dialect& dialect) { dialect_ = dialect; }
  void set_package_codes(PackageCodes codes) { scan_options_.package_codes = codes; }
  void set_block_delete(bool on) { scan_options_.block_delete = on; }
  bool block_delete() const { return scan_options_.block_delete; }

 private:
  State state_;
  Dialect dialect_;
  ScanOptions scan_options_;
};

// True if the block holds nothing but comments and G17-G21, G54-G59.3, G90, G91, G91.1, G93 and G94, so
// that it can neither move nor fire: the rule for each block of a startup line.
bool only_selects_modes(std::string_view block);

}  // namespace gfpulse::gcode
