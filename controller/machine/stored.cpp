#include "controller/machine/stored.hpp"

namespace gfpulse::machine {

Procedure save_store(Machine& machine) {
  const std::optional<link::File> file = machine.store.file;
  if (file) {
    const gcode::Offsets offsets = machine.offsets_before_check.value_or(machine.interpreter.state().offsets);
    machine.files.write(*file, settings::save_store(machine.settings, offsets));
    co_await machine.written(*file);
  }
  if (!file || !machine.files.last_write_succeeded(*file)) {
    machine.outbox.warn("the settings could not be saved: the change lasts for this run only");
  }
  co_return Error::none;
}

Procedure commit_setting(Machine& machine, int id) {
  machine.apply_settings();
  const settings::Setting* setting = settings::find_setting(id);
  if (setting->policy != settings::Policy::pinned) {
    co_await save_store(machine);
  }
  if (setting->group == settings::Group::spindle) {
    co_await machine.config_read();
    machine.guard.load_dose_keys();
  }
  co_return Error::none;
}

}  // namespace gfpulse::machine
