#include "controller/config/config.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>
#include <map>

#include "controller/text/characters.hpp"
#include "controller/text/text.hpp"

namespace gfpulse::config {
namespace {

// The machine's other programs read the same file with these limits.
constexpr std::size_t longest_line = 254;
constexpr std::size_t longest_number = 31;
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

// The key that was meant, if it has capitals, hyphens, quotes or unseen characters. The machine's other
// programs would not take it for that key, so we only point it out.
std::string plain_key(std::string_view key) {
  std::string plain;
  for (const char c : key) {
    if (c == '-') {
      plain += '_';
    } else if (c > ' ' && c <= '~' && c != '"') {
      plain += text::to_lower(c);
    }
  }
  return plain;
}

// Holds the last value of each key. Each reading method leaves its target alone if there is no good value.
class KeyReader {
 public:
  explicit KeyReader(std::string_view text) {
    int number = 0;
    for (const std::string_view raw : text::lines_of(text)) {
      ++number;
      const std::string_view line = text::trimmed(raw);
      if (line.empty() || line.starts_with('#')) {
        continue;
      }
      const std::size_t equals = line.find('=');
      if (equals == std::string_view::npos) {
        complaints_.push_back({number, fmt::format("expected key = value, not {:?}", line.substr(0, 40))});
        continue;
      }
      const std::string_view key = text::trimmed(line.substr(0, equals));
      if (const std::string meant = plain_key(key); meant != key) {
        disguised_.emplace(meant, Entry{number, key});
      }
      Entry& entry = entries_[key];
      if (raw.size() > longest_line) {
        entry.overlong_line = number;
      } else {
        entry = {number, text::trimmed(line.substr(equals + 1))};
      }
    }
  }

  void text(std::string_view key, std::string& target) {
    if (const auto value = find(key)) {
      target = *value;
    }
  }

  template <class T>
  void within(std::string_view key, T& target, double least, double most) {
    if (const auto value = number(key); value && in_range(key, *value, least, most)) {
      target = static_cast<T>(*value);
    }
  }

  void clamped(std::string_view key, double& target, double least, double most) {
    if (const auto value = number(key)) {
      in_range(key, *value, least, most);
      target = std::clamp(*value, least, most);
    }
  }

  // Which of `names` the value is.
  std::optional<std::size_t> one_of(std::string_view key, std::initializer_list<std::string_view> names) {
    const auto value = find(key);
    if (!value) {
      return std::nullopt;
    }
    const auto* const found = std::ranges::find(names, *value);
    if (found == names.end()) {
      complain(key, fmt::format("it must be one of {}", fmt::join(names, ", ")));
      return std::nullopt;
    }
    return static_cast<std::size_t>(found - names.begin());
  }

  // `names` are in the order of the enumerators.
  template <class Enum>
  void choice(std::string_view key, Enum& target, std::initializer_list<std::string_view> names) {
    if (const auto index = one_of(key, names)) {
      target = static_cast<Enum>(*index);
    }
  }

  void log_level(std::string_view key, std::string& target) {
    if (one_of(key, {"off", "error", "warning", "notice", "info", "debug"})) {
      target = entries_[key].value;
    }
  }

  void curve(std::string_view key, DoseCurve& target) {
    const auto value = find(key);
    if (!value) {
      return;
    }
    if (*value == "off") {
      target = {"off", {}};
    } else if (auto knots = parse_knots(*value); !knots.empty()) {
      target = {"custom", std::move(knots)};
    } else {
      target.name = "invalid: " + target.name;
      complain(key,
               fmt::format("it must be off, or 2 to {} pairs density:light in percent, both rising, with "
                           "a point for decimals and commas between the pairs",
                           most_knots));
    }
  }

  std::vector<Complaint> complaints() const {
    auto sorted = complaints_;
    std::ranges::stable_sort(sorted, {}, &Complaint::line);
    return sorted;
  }

  const std::vector<std::string_view>& keys_asked_for() const { return asked_; }

 private:
  struct Entry {
    int line = 0;
    std::string_view value;
    int overlong_line = 0;  // A later line for this key, which was skipped.
  };

  std::optional<std::string_view> find(std::string_view key) {
    asked_.push_back(key);
    if (const auto found = disguised_.find(std::string(key)); found != disguised_.end()) {
      complaints_.push_back(
          {found->second.line, fmt::format("{:?} is not read: write it as {}, in small ASCII letters",
                                           found->second.value, key)});
    }
    const Entry& entry = entries_[key];
    if (entry.overlong_line != 0) {
      complaints_.push_back(
          {entry.overlong_line, fmt::format("{}: the line is longer than {} characters", key, longest_line)});
    }
    return entry.value.empty() ? std::nullopt : std::optional(entry.value);
  }

  std::optional<double> number(std::string_view key) {
    const auto text = find(key);
    if (!text) {
      return std::nullopt;
    }
    if (const auto value = text::to_number(*text); value && text->size() <= longest_number) {
      return value;
    }
    if (text->find(',') != std::string_view::npos) {
      complain(key, "write a point in place of the decimal comma");
    } else {
      complain(key, fmt::format("it must be a plain number of at most {} characters", longest_number));
    }
    return std::nullopt;
  }

  bool in_range(std::string_view key, double value, double least, double most) {
    const bool inside = value >= least && value <= most;
    if (!inside) {
      complain(key, fmt::format("it must be from {} to {}", least, most));
    }
    return inside;
  }

  void complain(std::string_view key, std::string_view reason) {
    const Entry& entry = entries_[key];
    if (entry.value.find('#') != std::string_view::npos) {
      reason = "a comment must have a line of its own";
    } else if (std::ranges::any_of(entry.value, [](unsigned char c) { return c > '~'; })) {
      reason = "it has a character that is not ASCII, such as a typographic dash or a no-break space";
    }
    complaints_.push_back({entry.line, fmt::format("{} is {:?}: {}", key, entry.value, reason)});
  }

  std::map<std::string_view, Entry> entries_;
  std::map<std::string, Entry> disguised_;  // Keys as written, by their `plain_key`.
  std::vector<Complaint> complaints_;
  std::vector<std::string_view> asked_;
};

// A laser key out of range takes its default: a clamp would turn a slip of the finger into the most power.
void read_laser_keys(KeyReader& keys, Config& config) {
  LaserKeys& laser = config.laser;
  keys.choice("laser_power_model", laser.model, {"density", "analog"});
  keys.within("laser_floor_density", laser.floor_density_percent, 0, 100);
  keys.within("laser_floor_analog", laser.floor_analog_percent, 0, 100);
  keys.curve("laser_dose_curve", laser.curve);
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
  keys.text("gfcloud_home_cmd", config.home_command);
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
  keys.log_level("log_grblhal_disk", config.log_disk);
  keys.log_level("log_grblhal_remote", config.log_remote);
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
