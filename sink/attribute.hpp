#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace gfpulse::sink {

// The driver's files in sysfs.
enum class Attribute {
  state,
  run,
  stop,
  halt,
  enable,
  disable,
  streaming,
  step_freq,
  ramp_rate,
  position,
  free,
  underruns,
  faults,
  ignored_faults,
  laser_latch,  // 1 locks.
  interlock_circuit,
  laser_on_sampled,
  motor_lock,
  x_mode,
  y_mode,
  x_decay,
  y_decay,
  x_step_current,
  y_step_current,
  z_current,  // 0 drives, 1 holds.
  z_enable,   // 0 is on.
  z_mode,
  hall_sensor,
  air_assist_pwm,
  exhaust_pwm,
  intake_pwm,
  heater_pwm,
  red_led,
  green_led,
  blue_led,
};
inline constexpr std::size_t attribute_count = static_cast<std::size_t>(Attribute::blue_led) + 1;

constexpr bool is_led(Attribute attribute) { return attribute >= Attribute::red_led; }

// A machine with no head has none of these.
[[nodiscard]] bool is_on_head(Attribute attribute);

// Such as "cnc/stop", under /sys/glowforge; for an LED, under /sys/class/leds.
[[nodiscard]] std::string_view path_of(Attribute attribute);
[[nodiscard]] std::optional<Attribute> attribute_at(std::string_view path);

enum class State { disabled, idle, running, underrun, fault };

[[nodiscard]] std::string_view name_of(State state);
[[nodiscard]] std::optional<State> state_named(std::string_view name);

}  // namespace gfpulse::sink
