#include <fmt/format.h>

#include "checks/report/text.hpp"
#include "checks/report/verdict.hpp"
#include "checks/report/writers.hpp"

namespace gfpulse::checks {
namespace {

// On a test line, a bare # would begin a directive, and "# TODO" turns a failure green.
std::string tap_escaped(std::string_view text) {
  std::string escaped;
  for (const char character : printable(text)) {
    if (character == '#' || character == '\\') {
      escaped += '\\';
    }
    escaped += character;
  }
  return escaped;
}

std::string tap_comments(const std::vector<std::string>& lines) {
  return lines.empty() ? "" : fmt::format("# {}\n", fmt::join(lines, "\n# "));
}

std::string tap_test(std::int64_t number, const Suite& suite, const Case& each) {
  const std::string test = fmt::format(
      "ok {} - {}", number, tap_escaped(fmt::format("{}.{}: {}", suite.id, each.section, each.name)));
  if (each.outcome == Outcome::pass) {
    return test + '\n';
  }
  if (each.outcome == Outcome::skipped) {
    return fmt::format("{} # SKIP {}\n", test, tap_escaped(each.message));
  }
  return fmt::format("not {}\n# {} ({}): {}\n{}", test, name_of(each.outcome), printable(each.type),
                     printable(each.message), tap_comments(describe(each.findings)));
}

}  // namespace

std::string tap_report(std::span<const Suite> suites) {
  std::string text = fmt::format("TAP version 13\n1..{}\n", count(suites).total());
  std::int64_t number = 0;
  for (const Suite& suite : suites) {
    for (const Case& each : suite.cases) {
      text += tap_test(++number, suite, each);
    }
    text += tap_comments(remarks(suite));
  }
  return text;
}

}  // namespace gfpulse::checks
