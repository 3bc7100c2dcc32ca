#include "controller/settings/settings.hpp"

#include <algorithm>
#include <cmath>

#include "controller/config/config.hpp"
#include "controller/gcode/comments.hpp"
#include "controller/gcode/interpreter.hpp"
#include "controller/text/text.hpp"

namespace gfpulse::settings {
namespace {

using gcode::Error;

constexpr int id_of(int x_id, Axis axis) { return x_id + static_cast<int>(axis); }

bool is_one_line(std::string_view text) { return text.find_first_of("\r\n") == std::string_view::npos; }

bool obeys_startup_rule(std::string_view line) {
  return std::ranges::all_of(text::split(line, '|'), gcode::only_selects_modes);
}

}  // namespace

Settings::Settings(int microsteps, TickRate tick_rate)
    : stock_{.microsteps = microsteps, .tick_rate = tick_rate},
      floor_percent_(config::LaserKeys{}.floor_percent()) {}

Error Settings::write(int id, std::string_view text) {
  const Setting* const setting = find_setting(id);
  if (setting == nullptr) {
    return Error::setting_unavailable;
  }
  const Shape& shape = setting->shape;
  const auto value = text::to_number(text::trimmed(text));
  if (!value || (shape.type != Type::decimal && *value != std::trunc(*value))) {
    return Error::bad_number;
  }
  if (*value < 0 && shape.least >= 0) {
    return Error::negative_value;
  }
  if (setting->policy != Policy::pinned && (*value < shape.least || *value > shape.most)) {
    return Error::setting_out_of_range;
  }
  return accept(*setting, *value);
}

Error Settings::write_clamped(int id, double value) {
  const Setting* const setting = find_setting(id);
  if (setting == nullptr) {
    return Error::setting_unavailable;
  }
  const Shape& shape = setting->shape;
  return accept(*setting,
                std::clamp(shape.type == Type::decimal ? value : std::trunc(value), shape.least, shape.most));
}

Error Settings::accept(const Setting& setting, double value) {
  if (setting.policy == Policy::pinned) {
    return Error::none;
  }
  if (setting.policy == Policy::fixed && value != setting.initial) {
    return setting.id == id::soft_limits ? Error::soft_limits_need_homing : Error::setting_unavailable;
  }
  if (setting.fixed_bits != 0 &&
      ((static_cast<unsigned>(value) ^ static_cast<unsigned>(setting.initial)) & setting.fixed_bits) != 0) {
    return Error::setting_unavailable;
  }
  if ((setting.id == id::max_power && value <= get(id::min_power)) ||
      (setting.id == id::min_power && value >= get(id::max_power))) {
    return Error::setting_out_of_range;
  }
  if (value == setting.initial) {
    changes_.erase(setting.id);
  } else {
    changes_[setting.id] = value + 0.0;  // Never -0.
  }
  return Error::none;
}

double Settings::get(int id) const {
  if (id == id::power_floor) {
    return floor_percent_;
  }
  const auto change = changes_.find(id);
  const double value = change != changes_.end() ? change->second : known_setting(id).initial;
  for (const Axis axis : all_axes) {
    if (id == id_of(id::steps_per_mm_x, axis)) {
      return stock_.steps_per_mm(axis);
    }
    // Applied here and not at the write, so that a run at a slow tick leaves no mark in the store.
    if (id == id_of(id::max_rate_x, axis)) {
      return std::min(value, static_cast<double>(stock_.tick_rate.hertz) * 60 / stock_.steps_per_mm(axis));
    }
  }
  return value;
}

config::Mechanics Settings::mechanics() const {
  config::Mechanics mechanics = stock_;
  for (const Axis axis : all_axes) {
    mechanics.max_rate_mm_min[axis] = get(id_of(id::max_rate_x, axis));
    mechanics.acceleration_mm_s2[axis] = get(id_of(id::acceleration_x, axis));
    mechanics.travel_mm[axis] = get(id_of(id::travel_x, axis));
  }
  mechanics.junction_deviation_mm = get(id::junction_deviation);
  mechanics.arc_tolerance_mm = get(id::arc_tolerance);
  return mechanics;
}

config::PowerScale Settings::power_scale() const {
  return {
      .min_s = get(id::min_power), .max_s = get(id::max_power), .ceiling_percent = get(id::power_ceiling)};
}

gcode::Dialect Settings::dialect() const {
  return {.chip_break_retract_mm = get(id::chip_break_retract),
          .locked_systems = static_cast<unsigned>(get(id::locked_systems)),
          .reset_clears_offsets = has_bit(id::reset_actions, 1)};
}

Error Settings::set_startup_line(std::size_t index, std::string_view text) {
  std::string line = text::squeezed(gcode::without_comments(text));
  // Both forms, so that no comment can hide a block from the rule, nor its removal make one.
  if (!is_one_line(text) || !obeys_startup_rule(text) || !obeys_startup_rule(line)) {
    return Error::unsupported_command;
  }
  if (line.size() > longest_stored_text) {
    return Error::line_too_long;
  }
  startup_lines_.at(index) = std::move(line);
  return Error::none;
}

std::vector<std::string> Settings::startup_blocks() const {
  std::vector<std::string> blocks;
  for (const std::string& line : startup_lines_) {
    for (const std::string_view block : text::split(line, '|')) {
      if (!block.empty()) {
        blocks.emplace_back(block);
      }
    }
  }
  return blocks;
}

Error Settings::set_build_info(std::string_view text) {
  if (text.size() > longest_stored_text) {
    return Error::line_too_long;
  }
  // A bracket would end the [VER:] line that carries the text.
  if (!is_one_line(text) || text.find_first_of("[]") != std::string_view::npos) {
    return Error::unknown_system_command;
  }
  build_info_ = text::trimmed(text);
  return Error::none;
}

void Settings::restore_everything() {
  restore_defaults();
  startup_lines_ = {};
  build_info_.clear();
}

}  // namespace gfpulse::settings
