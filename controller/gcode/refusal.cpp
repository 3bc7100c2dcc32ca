#include "controller/gcode/refusal.hpp"

namespace gfpulse::gcode {

void Refusal::record(Error error, fmt::string_view reason, fmt::format_args args) {
  if (refused()) {
    return;
  }
  error_ = error;
  if (reason_) {
    *reason_ = fmt::vformat(reason, args);
  }
}

}  // namespace gfpulse::gcode
