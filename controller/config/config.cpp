#include "controller/config/config.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "controller/config/key_reader.hpp"
#include "controller/text/text.hpp"

namespace gfpulse::config {
namespace {

// The machine's other programs read the same file with these limits.
constexpr std::size_t longest_curve = 191;
constexpr std::size_t most_knots = 12;
constexpr int longest_pulse_ticks = 1024;

// Far beyond the machine, yet safe to convert to steps or to a Duration.
constexpr double huge = 1e6;

// The knots, or none if the text breaks a rule.
std::vector<DoseCurve::Knot> parse_knots(std::string_view text) {
  std::vector<DoseCurve::Knot> knots;
  for (const std::string_view pair : text::split(text, ',')) {
    const auto halves = text::split(pair, ':');
    const auto density = text::to_number(text::trimmed(halves.front()));
    const auto light = text::to_number(text::trimmed(halves.back()));
    if (halves.size() != 2 || !density || !light || *density < 0 || *density > 100 || *light > 100) {
      return {};
    }
    const DoseCurve::Knot last = knots.empty() ? DoseCurve::Knot{-1, 0} : knots.back();
    if (*density <= last.density_percent || *light <= last.light_percent) {
      return {};
    }
    knots.push_back({*density, *light});
  }
  const bool fits = knots.size() >= 2 && knots.size() <= most_knots && text.size() <= longest_curve;
  return fits ? knots : std::vector<DoseCurve::Knot>{};
}

void read_curve(KeyReader& keys, std::string_view key, DoseCurve& curve) {
  const auto written = keys.value(key);
  if (!written) {
    return;
  }
  if (*written == "off") {
    curve = {"off", {}};
  } else if (auto knots = parse_knots(*written); !knots.empty()) {
    curve = {"custom", std::move(knots)};
  } else {
    curve.name = "invalid: " + curve.name;
    keys.complain(key,
                  fmt::format("it must be off, or 2 to {} pairs density:light in percent, both rising, with "
                              "a point for decimals and commas between the pairs",
                              most_knots));
  }
}

void read_log_level(KeyReader& keys, std::string_view key, std::string& level) {
  const std::initializer_list<std::string_view> levels{"off", "error", "warning", "notice", "info", "debug"};
  if (const auto index = keys.one_of(key, levels)) {
    level = std::data(levels)[*index];
  }
}

// A laser key out of range takes its default: a clamp would turn a slip of the finger into the most power.
void read_laser_keys(KeyReader& keys, Config& config) {
  LaserKeys& laser = config.laser;
  keys.choice("laser_power_model", laser.model, {"density", "analog"});
  keys.within("laser_floor_density", laser.floor_density_percent, 0, 100);
  keys.within("laser_floor_analog", laser.floor_analog_percent, 0, 100);
  read_curve(keys, "laser_dose_curve", laser.curve);
  keys.within("laser_corner_gamma", laser.corner_gamma, 0.25, 4);
  keys.within("laser_pulse_ticks", laser.pulse_ticks, 1, huge);
  keys.within("laser_pulse_min_ticks", laser.pulse_min_ticks, 1, huge);
  laser.pulse_ticks = std::min(laser.pulse_ticks, longest_pulse_ticks);
  laser.pulse_min_ticks = std::min(laser.pulse_min_ticks, laser.pulse_ticks);
  keys.within("laser_button_timeout_s", config.button_timeout_s, 1, 3600);
  keys.within("laser_disarm_s", config.disarm_s, 1, 3600);
  keys.within("cool_fan_grace_s", config.fan_grace_s, 0, 120);
  keys.choice("lid_policy", config.lid_policy, {"cancel", "hold"});
}

void read_machine_keys(KeyReader& keys, Config& config) {
  if (const auto doublings = keys.one_of("xy_microsteps", {"8", "16", "32"})) {
    config.microsteps = 8 << *doublings;
  }
  keys.choice("homing_mode", config.homing_mode, {"none", "gfcloud", "manual", "switches"});
  if (const auto command = keys.value("gfcloud_home_cmd")) {
    config.home_command = *command;
  }
  keys.clamped("gfcloud_home_timeout_s", config.home_timeout_s, 30, 3600);
  keys.clamped("gfcloud_home_x", config.camera_home_mm[x_axis], -huge, huge);
  keys.clamped("gfcloud_home_y", config.camera_home_mm[y_axis], -huge, huge);
  keys.clamped("manual_home_x", config.manual_home_mm[x_axis], -huge, huge);
  keys.clamped("manual_home_y", config.manual_home_mm[y_axis], -huge, huge);
  keys.clamped("envelope_x_mm", config.envelope_mm[x_axis], -huge, huge);
  keys.clamped("envelope_y_mm", config.envelope_mm[y_axis], -huge, huge);
  keys.clamped("lens_hall_edge_z_mm", config.lens.hall_edge_z_mm, -huge, huge);
  keys.clamped("lens_park_z_mm", config.lens.park_z_mm, -huge, huge);
  keys.within("lens_stop_below_steps", config.lens.stop_below_steps, 1, 40);
  keys.within("lens_stop_above_steps", config.lens.stop_above_steps, 1, 40);
  keys.clamped("tray_offset_mm", config.tray_offset_mm, 13, 60);
  keys.clamped("rail_settle_s", config.rail_settle_s, 0, huge);
  read_log_level(keys, "log_grblhal_disk", config.log_disk);
  read_log_level(keys, "log_grblhal_remote", config.log_remote);
}

Config read_keys(KeyReader& keys) {
  Config config;
  read_laser_keys(keys, config);
  read_machine_keys(keys, config);
  return config;
}

}  // namespace

ParsedConfig parse_config(std::string_view text) {
  KeyReader keys(text);
  return {read_keys(keys), keys.complaints()};
}

std::vector<std::string_view> key_names() {
  KeyReader keys("");
  read_keys(keys);
  return keys.keys_asked_for();
}

}  // namespace gfpulse::config
