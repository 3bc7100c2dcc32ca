#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "controller/config/mechanics.hpp"

namespace gfpulse::config {

enum class PowerModel { density, analog };
constexpr std::string_view name(PowerModel model) {
  return model == PowerModel::density ? "density" : "analog";
}

enum class LidPolicy { cancel, hold };
enum class HomingMode { none, gfcloud, manual, switches };

// How much light the tube gives at each pulse density. No knots means that the curve is off.
struct DoseCurve {
  struct Knot {
    double density_percent;
    double light_percent;
  };

  std::string name = "bench-default";
  std::vector<Knot> knots{{10, 0.5}, {20, 2}, {30, 7}, {45, 21}, {60, 37}, {80, 50}, {100, 100}};
};

struct LaserKeys {
  PowerModel model = PowerModel::density;
  double floor_density_percent = 10;
  double floor_analog_percent = 16;
  DoseCurve curve;
  double corner_gamma = 2;
  int pulse_ticks = 20;  // Both in ticks of factory_tick_rate.
  int pulse_min_ticks = 3;

  double floor_percent() const {
    return model == PowerModel::density ? floor_density_percent : floor_analog_percent;
  }
};

struct LensKeys {
  double hall_edge_z_mm = 3.35;
  double park_z_mm = 3.0;
  int stop_below_steps = 10;
  int stop_above_steps = 12;
};

// The keys of forgefirm.conf. Those whose range depends on $130 and $131 are clamped where they are used.
struct Config {
  int microsteps = 32;
  LaserKeys laser;
  double button_timeout_s = 300;
  double disarm_s = 60;
  double fan_grace_s = 15;
  LidPolicy lid_policy = LidPolicy::cancel;

  HomingMode homing_mode = HomingMode::none;
  std::string home_command = "/usr/sbin/gfhome.py";
  double home_timeout_s = 300;
  Point camera_home_mm{};  // X and Y only, in all three.
  Point manual_home_mm{};
  Point envelope_mm{};  // 0 or less means the travel.
  LensKeys lens;
  double tray_offset_mm = stock_tray_offset_mm;

  double rail_settle_s = 2.5;
  std::string log_disk = "info";
  std::string log_remote = "off";
};

// A line or a value that could not be used as written.
struct Complaint {
  int line;
  std::string text;
};

struct ParsedConfig {
  Config config;  // A bad value leaves the default, or is clamped, as the machine does.
  std::vector<Complaint> complaints;
};

// Complaints come in the order of their lines. A key that is not ours, or has no value, draws none.
ParsedConfig parse_config(std::string_view text);

// Every key that `parse_config` reads.
std::vector<std::string_view> key_names();

}  // namespace gfpulse::config
