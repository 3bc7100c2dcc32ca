#include "checks/stream/figures.hpp"

namespace gfpulse::checks {
namespace {

template <class Number>
Figure figure_if_any(std::string name, std::optional<Number> value) {
  return value ? Figure{std::move(name), std::int64_t{*value}} : Figure{std::move(name), std::monostate{}};
}

}  // namespace

Steps StreamFigures::peak_steps() const {
  Steps peak{};
  for (const Axis axis : all_axes) {
    peak[axis] = -least_steps[axis] > most_steps[axis] ? least_steps[axis] : most_steps[axis];
  }
  return peak;
}

bool StreamFigures::fires_before_power() const {
  return first_fire_offset && *first_fire_offset < first_power_offset.value_or(bytes);
}

std::vector<Figure> StreamFigures::listed(TickRate tick_rate) const {
  return {{"tick_rate_hz", tick_rate.hertz},
          {"pulse_bytes", bytes},
          {"ticks", ticks},
          {"stream_seconds", to_seconds(tick_rate.time_of(ticks))},
          {"power_bytes", power_bytes},
          {"fire_ticks", fire_ticks},
          {"net_steps", net_steps},
          {"peak_steps", peak_steps()},
          {"least_steps", least_steps},
          {"most_steps", most_steps},
          {"total_steps", total_steps},
          {"steps_after_step", steps_after_step},
          figure_if_any("first_byte", first_byte),
          {"first_byte_is_power", first_power_offset == 0},
          {"adjacent_power_pairs", adjacent_power_pairs},
          figure_if_any("first_power_offset", first_power_offset),
          figure_if_any("first_fire_offset", first_fire_offset),
          {"fire_before_power", fires_before_power()},
          figure_if_any("last_step_byte", last_step_byte),
          {"ends_fire_clear", !ends_lit()},
          {"longest_lit_stepless_run_ticks", longest_lit_stepless_run},
          figure_if_any("farthest_fire_from_step_ticks",
                        fire_ticks > 0 ? std::optional(farthest_fire_from_step) : std::nullopt)};
}

}  // namespace gfpulse::checks
