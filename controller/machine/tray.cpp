#include "controller/machine/tray.hpp"

namespace gfpulse::machine {

Procedure switch_tray(Machine& machine, bool out) {
  const bool still = co_await machine.played(job_patience);
  if (!still) {
    co_return Error::file_unopenable;
  }
  co_await machine.config_read();
  machine.frame.write_tray_marker(out);
  co_await machine.written(link::File::tray_marker);
  if (!machine.files.last_write_succeeded(link::File::tray_marker)) {
    co_return Error::file_unopenable;
  }
  const std::int64_t shift = machine.frame.set_tray(out);
  machine.cycle.shift_lens(shift);
  Point position = machine.interpreter.state().position;
  position[z_axis] += machine.cycle.mechanics().to_mm({0, 0, shift})[z_axis];
  machine.interpreter.set_position(position);
  machine.outbox.tell(out ? "Tray out" : "Tray in");
  co_await machine.written(link::File::anchor);
  co_return Error::none;
}

}  // namespace gfpulse::machine
