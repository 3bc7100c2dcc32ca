#include "controller/gcode/interpreter.hpp"

#include "controller/gcode/execute.hpp"
#include "controller/gcode/scan.hpp"
#include "controller/gcode/validate.hpp"

namespace gfpulse::gcode {

Error Interpreter::run(std::string_view line, std::vector<Action>& out) {
  Refusal refusal;
  const Block block = scan(line, scan_options_, refusal);
  if (!refusal.refused()) {
    const Plan plan = validate(block, state_, dialect_, refusal);
    if (!refusal.refused()) {
      execute(block, plan, state_, out);
    }
  }
  return refusal.error();
}

std::string Interpreter::explain(std::string_view line) const {
  std::string reason;
  Refusal refusal(reason);
  const Block block = scan(line, scan_options_, refusal);
  if (!refusal.refused()) {
    validate(block, state_, dialect_, refusal);
  }
  return reason;
}

Error Interpreter::read_jog(std::string_view words, Move& move) const {
  Refusal refusal;
  const Block block = scan(words, {.package_codes = scan_options_.package_codes}, refusal);
  if (!refusal.refused()) {
    const Move jog = validate_jog(block, state_, dialect_, refusal);
    move = refusal.refused() ? move : jog;
  }
  return refusal.error();
}

void Interpreter::reset() {
  State fresh{.position = state_.position, .offsets = state_.offsets};
  if (dialect_.reset_clears_offsets) {
    fresh.offsets.tool = {};
  } else {
    fresh.modes.coordinate_system = state_.modes.coordinate_system;
    fresh.modes.tool_offset = state_.modes.tool_offset;
  }
  state_ = fresh;
}

bool only_selects_modes(std::string_view block) {
  constexpr Groups harmless = group_set({Group::plane, Group::units, Group::coordinate_system,
                                         Group::distance, Group::arc_distance, Group::feed_mode});
  Refusal refusal;
  const Block words = scan(block, {}, refusal);
  return !refusal.refused() && words.letters() == 0 && (words.groups() & ~harmless) == 0;
}

}  // namespace gfpulse::gcode
