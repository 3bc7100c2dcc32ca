#include "controller/settings/alarm.hpp"

#include <array>

namespace gfpulse::settings {

std::span<const AlarmEntry> alarm_table() {
  static constexpr auto alarms = std::to_array<AlarmEntry>({
      {Alarm::hard_limit, "A limit switch tripped. This machine has none."},
      {Alarm::soft_limit, "A move would leave the allowed travel, and was not started. Reset, then unlock."},
      {Alarm::aborted, "The job was ended by a reset in motion or by a laser safety check. Unlock to go on."},
      {Alarm::probe_already_touching, "The probe was touching before the move. This machine has none."},
      {Alarm::probe_missed, "The probe touched nothing. This machine has none."},
      {Alarm::homing_reset, "A reset ended homing, and the position is unknown. Home again."},
      {Alarm::homing_door, "A door opened during homing. Not raised on this machine."},
      {Alarm::homing_pull_off, "A homing switch stayed closed. This machine has none."},
      {Alarm::homing_no_switch, "A homing switch was not found. This machine has none."},
      {Alarm::emergency_stop, "The emergency stop is pressed. This machine has none."},
      {Alarm::homing_required, "The motors are released. Send $ME, or $H if homing is manual."},
      {Alarm::limit_engaged, "A limit switch is closed. This machine has none."},
      {Alarm::probe_protection, "The probe was hit outside a probing move. This machine has none."},
      {Alarm::spindle, "The spindle did not reach its speed. This machine has none."},
      {Alarm::homing_squaring, "A gantry could not be squared. Not raised on this machine."},
      {Alarm::self_test, "The power-on test failed. Not raised on this machine."},
      {Alarm::motor_fault, "The pulse stream failed, and the position is lost. Reset, unlock and home."},
      {Alarm::homing_failed, "The camera home failed or ran out of time. Unlock, or home again."},
      {Alarm::modbus, "A Modbus device failed. This machine has none."},
      {Alarm::expander, "An I/O expander failed. This machine has none."},
      {Alarm::storage, "The settings memory failed. Not raised on this machine."},
      {Alarm::buffer_overflow, "An internal buffer overflowed. Not raised on this machine."},
  });
  return alarms;
}

}  // namespace gfpulse::settings
