#pragma once

#include <cstdint>

#include "sink/attribute.hpp"

namespace gfpulse::sink {

// What the driver allows of an attribute, and what it holds at load.
struct AttributeRule {
  enum class Access { read, write, both };

  Access access;
  std::int64_t lowest = 0;
  std::int64_t highest = 1;
  std::int64_t at_load = 0;
};

constexpr AttributeRule rule_of(Attribute attribute) {
  using enum Attribute;
  using enum AttributeRule::Access;
  switch (attribute) {
    case run:
    case stop:
    case halt:
    case enable:
    case disable:
      return {write, 1, 1};
    case laser_latch:
      return {write};
    case streaming:
    case z_current:
    case z_enable:
    case z_mode:
      return {both};
    case step_freq:
      return {both, 1000, 200000, 10000};
    case ramp_rate:
      return {both, 10000, 500000, 125000};
    case ignored_faults:
      return {both, 0, 7};
    case motor_lock:
      return {both, 0, UINT32_MAX};
    case x_mode:
    case y_mode:
      return {both, 1, 32, 1};
    case x_decay:
    case y_decay:
      return {both, 0, 2, 1};
    case x_step_current:
    case y_step_current:
    case air_assist_pwm:
      return {both, 0, 1023};
    case exhaust_pwm:
    case intake_pwm:
    case heater_pwm:
      return {both, 0, 65535};
    case red_led:
    case green_led:
    case blue_led:
      return {both, 0, 255};
    default:
      return {read};
  }
}

}  // namespace gfpulse::sink
