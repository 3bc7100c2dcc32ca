#include "checks/report/text.hpp"

#include <fmt/format.h>

#include <cmath>

namespace gfpulse::checks {

std::string printable(std::string_view text) {
  // fmt writes a string literal. Its quotes are not wanted, nor the escapes that only they call for.
  const std::string literal = fmt::format("{:?}", text);
  std::string plain;
  for (std::size_t at = 1; at + 1 < literal.size(); ++at) {
    const bool needless = literal[at] == '\\' && (literal[at + 1] == '\\' || literal[at + 1] == '"');
    plain += literal[needless ? ++at : at];
  }
  return plain;
}

std::string excerpt(std::string_view line, std::size_t longest) {
  return printable(line.substr(0, longest)) + (line.size() > longest ? "..." : "");
}

std::string describe(const Point& position_mm) {
  return fmt::format("X{:.3f} Y{:.3f} Z{:.3f}", position_mm[x_axis], position_mm[y_axis],
                     position_mm[z_axis]);
}

std::string describe(const StreamPlace& place) {
  return fmt::format("byte {}, tick {}, {:.3f} s, {}", place.offset, place.tick, place.seconds,
                     describe(place.position_mm));
}

std::string describe(const SourceLine& line) {
  return fmt::format("line {}: {}", line.number, excerpt(line.text));
}

std::string describe(const Finding& finding) {
  std::string text = printable(finding.message);
  if (finding.place) {
    text += "; " + describe(*finding.place);
  }
  if (finding.line) {
    text += "; " + describe(*finding.line);
  }
  return text;
}

std::vector<std::string> describe(const Findings& findings) {
  std::vector<std::string> lines;
  lines.reserve(findings.kept.size() + 1);
  for (const Finding& finding : findings.kept) {
    lines.push_back(describe(finding));
  }
  if (const std::int64_t others = findings.count - std::ssize(findings.kept); others > 0) {
    lines.push_back(fmt::format("and {} more", others));
  }
  return lines;
}

std::vector<std::string> remarks(const Suite& suite) {
  std::vector<std::string> lines;
  lines.reserve(suite.notes.size() + suite.warnings.size());
  for (const std::string& note : suite.notes) {
    lines.push_back(printable(note));
  }
  for (const Finding& warning : suite.warnings) {
    lines.push_back("warning: " + describe(warning));
  }
  return lines;
}

std::string counted(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string spoken_duration(double seconds) {
  if (seconds < 60) {
    return fmt::format("{:.2f} s", seconds);
  }
  const std::int64_t whole = std::llround(seconds);
  return whole < 3600 ? fmt::format("{} min {:02} s", whole / 60, whole % 60)
                      : fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

}  // namespace gfpulse::checks
