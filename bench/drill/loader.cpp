#include "bench/drill/loader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "bench/drill/builder.hpp"
#include "controller/text/lines.hpp"

namespace gfpulse::drill {
namespace {

using DrillLines = std::vector<text::Line>;

// Less blank lines and comments. Each group but the first is sure to begin with a `drill` line.
std::vector<DrillLines> lines_by_drill(std::string_view text) {
  std::vector<DrillLines> groups;
  for (text::Lines lines(text); const auto line = lines.next();) {
    const std::vector<std::string_view> words = words_of(line->text);
    if (words.empty() || words.front().starts_with('#')) {
      continue;
    }
    if (groups.empty() || words.front() == "drill") {
      groups.emplace_back();
    }
    groups.back().push_back(*line);
  }
  return groups;
}

LoadError mistake(const std::string& origin, std::int64_t line, std::string_view what) {
  return LoadError{fmt::format("{}, line {}: {}", origin, line, what)};
}

Drill drill_from(const DrillLines& lines, const std::string& origin, const JobSource& jobs) {
  DrillBuilder builder(origin, jobs);
  std::int64_t blamed = 0;
  try {
    for (const text::Line& line : lines) {
      blamed = line.number;
      builder.add(line);
    }
    blamed = lines.front().number;
    return builder.finish({lines.front().text.begin(), lines.back().text.end()});
  } catch (const std::exception& error) {
    throw mistake(origin, blamed, error.what());
  }
}

}  // namespace

std::vector<Drill> load_drills(std::string_view text, const std::string& origin, const JobSource& jobs) {
  if (text.size() > most_drill_bytes) {
    throw LoadError(fmt::format("{}: a drill file may hold at most {} MiB", origin, most_drill_bytes >> 20));
  }
  const std::vector<DrillLines> groups = lines_by_drill(text);
  if (groups.empty() || words_of(groups.front().front().text).front() != "drill") {
    throw mistake(origin, groups.empty() ? 1 : groups.front().front().number,
                  "a drill begins with `drill <id>`");
  }
  std::vector<Drill> drills;
  drills.reserve(groups.size());
  for (const DrillLines& lines : groups) {
    drills.push_back(drill_from(lines, origin, jobs));
  }
  return drills;
}

std::vector<Drill> built_in_drills() {
  const std::vector<std::pair<const char*, std::string_view>> files{
#include "embedded/drills.inc"
  };
  std::vector<Drill> drills;
  for (const auto& [path, text] : files) {
    std::ranges::move(load_drills(text, std::string("bench/") + path), std::back_inserter(drills));
  }
  return drills;
}

}  // namespace gfpulse::drill
