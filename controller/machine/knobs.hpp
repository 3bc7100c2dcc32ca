#pragma once

#include "controller/gcode/actions.hpp"
#include "controller/protocol/overrides.hpp"
#include "controller/protocol/realtime.hpp"

namespace gfpulse::machine {

// The overrides as the operator has set them, and as far as the job lets them count.
class Knobs {
 public:
  // Does nothing for a command that is no override.
  void turn(protocol::Realtime command);

  void enable(const gcode::EnableOverrides& enable);

  protocol::Overrides in_force() const;

 private:
  protocol::Overrides set_;
  bool feed_enabled_ = true;
  bool power_enabled_ = true;
};

}  // namespace gfpulse::machine
