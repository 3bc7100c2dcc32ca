#include "controller/settings/store.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "controller/text/text.hpp"

namespace gfpulse::settings {
namespace {

using controller::File;

constexpr std::string_view store_first_line = "gfpulse settings 1";
constexpr std::string_view store_last_line = "end";

// The stored points of `offsets`, by their names in the store.
std::vector<std::pair<std::string_view, Point*>> named_points(gcode::Offsets& offsets) {
  std::vector<std::pair<std::string_view, Point*>> points;
  for (std::size_t system = 0; system < offsets.systems.size(); ++system) {
    points.emplace_back(gcode::coordinate_system_names[system], &offsets.systems[system]);
  }
  points.insert(points.end(), {{"G28", &offsets.g28},
                               {"G30", &offsets.g30},
                               {"G92", &offsets.g92},
                               {"G92.3", &offsets.g92_suspended}});
  return points;
}

bool read_stored_point(std::string_view text, Point& target) {
  const auto fields = text::split(text, ',');
  if (fields.size() != all_axes.size()) {
    return false;
  }
  Point point{};
  for (const Axis axis : all_axes) {
    const auto value = text::to_number(text::trimmed(fields[axis]));
    // An offset is the difference of a few coordinates.
    if (!value || std::abs(*value) > 10 * gcode::max_coordinate_mm) {
      return false;
    }
    point[axis] = *value;
  }
  target = point;
  return true;
}

bool read_store_line(std::string_view line, Settings& settings, gcode::Offsets& offsets) {
  const std::size_t equals = line.find('=');
  if (equals == std::string_view::npos) {
    return line.empty();
  }
  const std::string_view key = text::trimmed(line.substr(0, equals));
  const std::string_view text = text::trimmed(line.substr(equals + 1));
  if (key == "$I") {
    return settings.set_build_info(text) == gcode::Error::none;
  }
  if (key.starts_with("$N")) {
    const auto index = text::to_count(key.substr(2));
    return index && std::cmp_less(*index, startup_line_count) &&
           settings.set_startup_line(static_cast<std::size_t>(*index), text) == gcode::Error::none;
  }
  if (key.starts_with('$')) {
    const auto id = text::to_count(key.substr(1));
    const auto value = text::to_number(text);
    return id && value && settings.write_clamped(*id, *value) == gcode::Error::none;
  }
  const auto points = named_points(offsets);
  const auto found = std::ranges::find(points, key, [](const auto& point) { return point.first; });
  return found != points.end() && read_stored_point(text, *found->second);
}

// A file that was cut short within its first line is ours too.
bool is_our_store(std::string_view text) {
  const auto lines = text::lines_of(text);
  return lines.empty() || text::trimmed(lines.front()) == store_first_line ||
         store_first_line.starts_with(text);
}

void read_store(std::string_view text, Settings& settings, LoadedStore& loaded) {
  auto lines = text::lines_of(text::trimmed(text));
  const bool whole = !lines.empty() && lines.back() == store_last_line;
  // Half of `$110=6000` reads as a sound line, so one without its line end is not trusted.
  if (whole || (!lines.empty() && !text.ends_with('\n'))) {
    lines.pop_back();
  }
  if (!whole) {
    loaded.warnings.emplace_back("the settings store is cut short: what is missing has its default");
  }

  std::vector<std::size_t> dropped;
  for (std::size_t index = 1; index < lines.size(); ++index) {
    if (!read_store_line(text::trimmed(lines[index]), settings, loaded.offsets)) {
      dropped.push_back(index);
    }
  }
  if (!dropped.empty()) {
    loaded.warnings.push_back(
        fmt::format("the settings store is damaged: dropped {} of its lines, beginning with line {}, {:?}",
                    dropped.size(), dropped.front() + 1, lines[dropped.front()].substr(0, 80)));
  }
  loaded.damaged = !whole || !dropped.empty();
}

}  // namespace

std::string save_store(const Settings& settings, const gcode::Offsets& offsets) {
  std::string text = fmt::format("{}\n", store_first_line);
  const auto out = std::back_inserter(text);
  for (const auto& [id, value] : settings.changes()) {
    fmt::format_to(out, "${}={}\n", id, value);
  }
  for (std::size_t index = 0; index < startup_line_count; ++index) {
    if (!settings.startup_line(index).empty()) {
      fmt::format_to(out, "$N{}={}\n", index, settings.startup_line(index));
    }
  }
  if (!settings.build_info().empty()) {
    fmt::format_to(out, "$I={}\n", settings.build_info());
  }
  gcode::Offsets copy = offsets;
  for (const auto& [name, point] : named_points(copy)) {
    if (*point != Point{}) {
      fmt::format_to(out, "{}={}\n", name, fmt::join(*point, ","));
    }
  }
  fmt::format_to(out, "{}\n", store_last_line);
  return text;
}

LoadedStore load_store(const controller::BootFiles& files, Settings& settings) {
  const auto ours = [&](File file) { return files.contains(file) && is_our_store(files.at(file)); };
  const auto foreign = [&](File file) { return files.contains(file) && !ours(file); };

  LoadedStore loaded;
  if (foreign(File::store)) {
    loaded.file = foreign(File::store_beside) ? std::nullopt : std::optional(File::store_beside);
  }
  if (ours(File::store) || ours(File::store_beside)) {
    read_store(files.at(ours(File::store) ? File::store : File::store_beside), settings, loaded);
  } else if (!loaded.file) {
    loaded.warnings.emplace_back(
        "the settings store and the file beside it are both in another format: changes last for this run "
        "only");
  } else if (foreign(File::store)) {
    loaded.warnings.emplace_back(
        "the settings store is in another format and is left alone, so the defaults apply. To carry settings "
        "over, list them with $$ on the other controller and send the lines that you changed to this one");
  }
  return loaded;
}

}  // namespace gfpulse::settings
