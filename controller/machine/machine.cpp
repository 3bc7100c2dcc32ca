#include "controller/machine/machine.hpp"

namespace gfpulse::machine {

Machine::Machine(Instant start, const controller::Options& fixed, const controller::BootFiles& boot,
                 feeder::TickQueue& queue)
    : now(start),
      options(fixed),
      files(outbox, boot, options.hardware),
      settings(files.config().microsteps, options.tick_rate),
      store(settings::load_store(boot, settings)),
      planner_blocks(settings.planner_blocks()),
      cycle(options, settings.mechanics(), static_cast<int>(planner_blocks), queue, outbox),
      guard(now, options, outbox, files, chores, settings, cycle),
      frame(files, cycle.mechanics()) {
  interpreter.set_offsets(store.offsets);
  apply_settings();

  const std::int64_t tray_shift = frame.set_tray(boot.contains(link::File::tray_marker));
  const auto mark = boot.find(link::File::lens_mark);
  const bool lens_known = mark != boot.end() && mark->second.starts_with("edge");
  cycle.declare_position({0, 0, lens_known ? frame.reference_lens() : tray_shift});
  anchor("startup");

  if (boot.contains(link::File::motors_marker)) {
    motors_released = true;
    cycle.raise(motion::Alarm::homing_required);
  }
}

void Machine::apply_settings() {
  const config::Mechanics mechanics = settings.mechanics();
  for (const Axis axis : {x_axis, y_axis}) {
    if (mechanics.travel_mm[axis] != cycle.mechanics().travel_mm[axis]) {
      frame.drop(axis);
    }
  }
  cycle.set_mechanics(mechanics);
  guard.apply_dose();

  interpreter.set_dialect(settings.dialect());
  ++settings_revision;
}

void Machine::sync_position() {
  if (cycle.take_position_jump()) {
    adopt_planned_position();
  }
}

void Machine::adopt_planned_position() {
  interpreter.set_position(cycle.mechanics().to_mm(cycle.planner().planned_position()));
}

void Machine::anchor(std::string_view source) {
  frame.anchor(cycle.planner().planned_position(), source);
  chores.request(feeder::Chore::zero_counters);
}

}  // namespace gfpulse::machine
