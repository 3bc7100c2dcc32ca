#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace gfpulse::settings {

// The N of `ALARM:N`. Senders know these numbers from Grbl and grblHAL, so they never change.
enum class Alarm : std::uint8_t {
  none = 0,
  hard_limit = 1,
  soft_limit = 2,
  aborted = 3,
  probe_already_touching = 4,
  probe_missed = 5,
  homing_reset = 6,
  homing_door = 7,
  homing_pull_off = 8,
  homing_no_switch = 9,
  emergency_stop = 10,
  homing_required = 11,
  limit_engaged = 12,
  probe_protection = 13,
  spindle = 14,
  homing_squaring = 15,
  self_test = 16,
  motor_fault = 17,
  homing_failed = 18,
  modbus = 19,
  expander = 20,
  storage = 21,
  buffer_overflow = 22,
};

constexpr int number(Alarm alarm) { return static_cast<int>(alarm); }

struct AlarmEntry {
  Alarm alarm;
  std::string_view description;
};

// Every alarm but `none`, in the order of their numbers.
std::span<const AlarmEntry> alarm_table();

}  // namespace gfpulse::settings
