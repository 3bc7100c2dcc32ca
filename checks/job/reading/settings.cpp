#include "checks/job/reading/settings.hpp"

#include <algorithm>
#include <variant>
#include <vector>

#include "controller/gcode/comments.hpp"
#include "controller/gcode/interpreter.hpp"
#include "controller/text/lines.hpp"
#include "controller/text/text.hpp"

namespace gfpulse::checks::job {
namespace {

std::optional<gcode::WriteSetting> setting_written_in(std::string_view line) {
  if (const std::optional<std::string> command = system_command_in(line)) {
    return setting_written_by(*command);
  }
  std::vector<gcode::Action> actions;
  if (gcode::Interpreter().run(line, actions) == gcode::Error::none) {
    for (const gcode::Action& action : actions) {
      if (const auto* change = std::get_if<gcode::WriteSetting>(&action)) {
        return *change;
      }
    }
  }
  return std::nullopt;
}

// The lines of `job` that hold `mark`, found without splitting the others.
std::vector<std::string_view> lines_holding(char mark, std::string_view job) {
  std::vector<std::string_view> lines;
  for (std::size_t at = job.find(mark); at != std::string_view::npos; at = job.find(mark)) {
    text::Lines rest(job.substr(job.find_last_of("\r\n", at) + 1));
    lines.push_back(rest.next()->text);
    job = rest.rest();
  }
  return lines;
}

}  // namespace

void Settings::write(const gcode::WriteSetting& change) {
  const auto [number, value] = change;
  const auto take_positive = [&change](double& setting) {
    setting = change.value > 0 ? change.value : setting;
  };
  if (value < 0) {
    return;
  }
  if (number == 12) {
    take_positive(mechanics.arc_tolerance_mm);
  } else if (number == 28) {
    dialect.chip_break_retract_mm = value;
  } else if (number == 30) {
    take_positive(scale.max_s);
  } else if (number == 31) {
    scale.min_s = value;
  } else if (number == 36) {
    scale.ceiling_percent = value;
  } else if (number >= 110 && number <= 112) {
    take_positive(mechanics.max_rate_mm_min[static_cast<std::size_t>(number - 110)]);
  } else if (number >= 120 && number <= 122) {
    take_positive(mechanics.acceleration_mm_s2[static_cast<std::size_t>(number - 120)]);
  }
}

std::optional<std::string> system_command_in(std::string_view line) {
  const std::string_view code = text::trimmed(line);
  if (!code.starts_with('$') || code.size() > gcode::max_line_length) {
    return std::nullopt;
  }
  return text::squeezed(gcode::without_comments(code.substr(1)));
}

std::optional<gcode::WriteSetting> setting_written_by(std::string_view command) {
  const std::vector<std::string_view> sides = text::split(command, '=');
  const std::optional<int> number = text::to_count(sides.front());
  const std::optional<double> value = text::to_number(sides.back());
  if (sides.size() != 2 || !number || !value) {
    return std::nullopt;
  }
  return gcode::WriteSetting{*number, *value};
}

PerAxis<double> highest_accelerations(const Setup& setup) {
  PerAxis<double> highest = setup.mechanics.acceleration_mm_s2;
  Settings settings(setup);
  for (const char mark : {'$', 'Q', 'q'}) {  // G65 names its setting in a Q word.
    for (const std::string_view line : lines_holding(mark, setup.job.value_or(""))) {
      if (const std::optional<gcode::WriteSetting> change = setting_written_in(line)) {
        settings.write(*change);
      }
      for (const Axis axis : all_axes) {
        highest[axis] = std::max(highest[axis], settings.mechanics.acceleration_mm_s2[axis]);
      }
    }
  }
  return highest;
}

}  // namespace gfpulse::checks::job
