#include "sink/attribute.hpp"

#include <algorithm>
#include <array>

namespace gfpulse::sink {
namespace {

constexpr std::array<std::string_view, attribute_count> attribute_paths{"cnc/state",
                                                                        "cnc/run",
                                                                        "cnc/stop",
                                                                        "cnc/halt",
                                                                        "cnc/enable",
                                                                        "cnc/disable",
                                                                        "cnc/streaming",
                                                                        "cnc/step_freq",
                                                                        "cnc/ramp_rate",
                                                                        "cnc/position",
                                                                        "cnc/free",
                                                                        "cnc/underruns",
                                                                        "cnc/faults",
                                                                        "cnc/ignored_faults",
                                                                        "cnc/laser_latch",
                                                                        "cnc/interlock_circuit",
                                                                        "cnc/laser_on_sampled",
                                                                        "cnc/motor_lock",
                                                                        "cnc/x_mode",
                                                                        "cnc/y_mode",
                                                                        "cnc/x_decay",
                                                                        "cnc/y_decay",
                                                                        "pic/x_step_current",
                                                                        "pic/y_step_current",
                                                                        "head/z_current",
                                                                        "head/z_enable",
                                                                        "head/z_mode",
                                                                        "head/hall_sensor",
                                                                        "head/air_assist_pwm",
                                                                        "thermal/exhaust_pwm",
                                                                        "thermal/intake_pwm",
                                                                        "thermal/heater_pwm",
                                                                        "button_led_1/target",
                                                                        "button_led_2/target",
                                                                        "button_led_3/target"};
static_assert(!attribute_paths.back().empty());

constexpr std::array<std::string_view, 5> state_names{"disabled", "idle", "running", "underrun", "fault"};

template <class Enum, std::size_t count>
std::optional<Enum> look_up(const std::array<std::string_view, count>& names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? std::nullopt : std::optional(static_cast<Enum>(found - names.begin()));
}

}  // namespace

std::string_view path_of(Attribute attribute) { return attribute_paths[static_cast<std::size_t>(attribute)]; }

bool is_on_head(Attribute attribute) { return path_of(attribute).starts_with("head/"); }

std::optional<Attribute> attribute_at(std::string_view path) {
  return look_up<Attribute>(attribute_paths, path);
}

std::string_view name_of(State state) { return state_names[static_cast<std::size_t>(state)]; }

std::optional<State> state_named(std::string_view name) { return look_up<State>(state_names, name); }

}  // namespace gfpulse::sink
