#include <fmt/format.h>

#include <array>
#include <utility>

#include "checks/report/text.hpp"
#include "checks/report/verdict.hpp"
#include "checks/report/writers.hpp"

namespace gfpulse::checks {
namespace {

// The parameters of ANSI's "select graphic rendition".
enum class Ink { bold = 1, faint = 2, red = 31, green = 32, yellow = 33 };

class TerminalWriter {
 public:
  explicit TerminalWriter(TerminalStyle style) : style_(style) {}

  std::string write(std::span<const Suite> suites) {
    for (const Suite& suite : suites) {
      if (style_.every_case) {
        write_in_full(suite);
      } else {
        write_in_brief(suite);
      }
    }
    write_verdict(count(suites));
    return std::move(text_);
  }

 private:
  static constexpr std::size_t places_shown = 3;
  static constexpr std::size_t widest_name = 32;

  template <class... Values>
  void line(fmt::format_string<Values...> format, Values&&... values) {
    text_ += fmt::format(format, std::forward<Values>(values)...) + '\n';
  }

  std::string in(Ink ink, std::string_view text) const {
    return style_.colour ? fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(ink), text) : std::string(text);
  }

  std::string label(Outcome outcome) const {
    constexpr std::array labels{std::pair{Ink::green, "pass "}, std::pair{Ink::red, "FAIL "},
                                std::pair{Ink::yellow, "ERROR"}, std::pair{Ink::faint, "skip "}};
    const auto& [ink, word] = labels.at(static_cast<std::size_t>(outcome));
    return in(ink, word);
  }

  static Outcome outcome_of(const Counts& counts) {
    if (counts.verdict() == Verdict::no_result) {
      return counts.errors > 0 ? Outcome::error : Outcome::skipped;
    }
    return counts.failures > 0 ? Outcome::failure : Outcome::pass;
  }

  void write_in_full(const Suite& suite) {
    line("{}{}", text_.empty() ? "" : "\n", in(Ink::bold, printable(suite.id)));
    write_notes(suite);
    if (!suite.notes.empty()) {
      line("");
    }
    for (const Case& each : suite.cases) {
      write_case(each);
    }
    if (!suite.warnings.empty()) {
      line("");
    }
    write_warnings(suite);
  }

  void write_in_brief(const Suite& suite) {
    const Outcome outcome = outcome_of(count(suite.cases));
    const bool has_reason = outcome == Outcome::skipped && !suite.cases.empty();
    line("{} {}{}", label(outcome), printable(suite.id),
         has_reason ? in(Ink::faint, "  " + printable(suite.cases.front().message)) : "");
    for (const Case& each : suite.cases) {
      if (each.outcome == Outcome::failure || each.outcome == Outcome::error) {
        write_case(each);
      }
    }
    write_warnings(suite);
    write_notes(suite);
  }

  void write_notes(const Suite& suite) {
    for (const std::string& note : suite.notes) {
      line("  {}", printable(note));
    }
  }

  void write_warnings(const Suite& suite) {
    for (const Finding& warning : suite.warnings) {
      line("  {} {}", in(Ink::yellow, "warn "), printable(warning.message));
      write_whereabouts(warning);
    }
  }

  void write_case(const Case& each) {
    const Findings& findings = each.findings;
    std::string remark = findings.count > 1 ? fmt::format("{} times", findings.count) : "";
    if (findings.kept.empty() || each.message != findings.kept.front().message) {
      remark = printable(each.message);
    }
    if (remark.empty()) {
      line("  {} {}", label(each.outcome), printable(each.name));
    } else {
      line("  {} {:{}}  {}", label(each.outcome), printable(each.name), widest_name,
           each.outcome == Outcome::skipped ? in(Ink::faint, remark) : remark);
    }

    // Faults in a stream repeat, but each faulty line of a job has to be mended.
    std::int64_t shown = 0;
    for (const Finding& finding : findings.kept) {
      if (finding.place && std::cmp_greater_equal(shown, places_shown)) {
        break;
      }
      line("        {}", printable(finding.message));
      write_whereabouts(finding);
      ++shown;
    }
    if (findings.count > shown) {
      line("        and {} more", findings.count - shown);
    }
  }

  void write_whereabouts(const Finding& finding) {
    if (finding.line) {
      line("          {}", describe(*finding.line));
    }
    if (finding.place) {
      line("          {}", in(Ink::faint, describe(*finding.place)));
    }
  }

  void write_verdict(const Counts& counts) {
    constexpr std::array inks{Ink::green, Ink::red, Ink::yellow};
    std::string tally = fmt::format("{} passed", counts.passes);
    tally += counts.failures > 0 ? fmt::format(", {} failed", counts.failures) : "";
    tally += counts.errors > 0 ? fmt::format(", {} not evaluated", counts.errors) : "";
    tally += counts.skipped > 0 ? fmt::format(", {} skipped", counts.skipped) : "";
    const Verdict verdict = counts.verdict();
    line("\n{}  {}", in(inks.at(static_cast<std::size_t>(verdict)), name_of(verdict)), tally);
  }

  TerminalStyle style_;
  std::string text_;
};

}  // namespace

std::string terminal_report(std::span<const Suite> suites, TerminalStyle style) {
  return TerminalWriter(style).write(suites);
}

}  // namespace gfpulse::checks
