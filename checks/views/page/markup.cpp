#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "checks/catalogue.hpp"
#include "checks/report/text.hpp"
#include "checks/report/verdict.hpp"
#include "checks/views/page/parts.hpp"

namespace gfpulse::views {
namespace {

using checks::Case;
using checks::Finding;
using checks::Outcome;
using pugi::xml_node;

constexpr std::size_t longest_text = 1000;

xml_node element(xml_node parent, const char* tag, std::string_view style, std::string_view text = {}) {
  xml_node node = parent.append_child(tag);
  if (!style.empty()) {
    node.append_attribute("class") = std::string(style).c_str();
  }
  if (!text.empty()) {
    node.text() = checks::excerpt(text, longest_text).c_str();
  }
  return node;
}

template <class Build>
std::string fragment(Build&& build) {
  pugi::xml_document document;
  build(document.root());
  std::ostringstream text;
  document.print(text, "", pugi::format_raw | pugi::format_no_empty_element_tags);
  return std::move(text).str();
}

void add_summary(xml_node parent, const checks::Suite& suite) {
  constexpr std::size_t most_notes = 24;
  const checks::Counts counts = checks::count(suite.cases);
  const std::string_view verdict = name_of(counts.verdict());
  element(parent, "strong", fmt::format("verdict {}", verdict), verdict);
  const xml_node words = element(parent, "div", "words");
  element(words, "h1", "", suite.id);
  const xml_node notes = element(words, "ul", "notes");
  element(notes, "li", "counts",
          fmt::format("{} passed, {} failed, {} not evaluated, {} skipped", counts.passes, counts.failures,
                      counts.errors, counts.skipped));
  for (const std::string_view note : std::span(suite.notes).first(std::min(suite.notes.size(), most_notes))) {
    // A note in two columns has its label before the padding.
    const std::size_t padding = std::min(note.find("  "), note.size());
    element(element(notes, "li", "", note.substr(0, padding)), "span", "", note.substr(padding));
  }
}

// Writes the list of cases, and collects the lines that it cites.
class CaseList {
 public:
  CaseList(const checks::Suite& suite, const Detail& detail) : suite_(suite), most_cases_(detail.cases) {
    const auto lists = 1 + std::ranges::count(suite.cases, Outcome::failure, &Case::outcome);
    findings_each_ = std::max<std::size_t>(1, detail.findings / static_cast<std::size_t>(lists));
  }

  // What went wrong comes first.
  void add_to(xml_node parent) {
    add_cases(parent, Outcome::failure);
    add_cases(parent, Outcome::error);
    if (!suite_.warnings.empty()) {
      add_case(parent, "warning", "Warnings", "", suite_.warnings, std::ssize(suite_.warnings));
    }
    add_cases(parent, Outcome::pass);
    add_cases(parent, Outcome::skipped);
    if (suite_.cases.size() > most_cases_) {
      element(parent, "p", "more", fmt::format("and {} more cases", suite_.cases.size() - most_cases_));
    }
  }

  std::vector<std::int64_t> lines() && {
    std::ranges::sort(lines_);
    return std::move(lines_);
  }

 private:
  void add_cases(xml_node parent, Outcome outcome) {
    for (const Case& each : suite_.cases) {
      if (each.outcome == outcome && cases_++ < most_cases_) {
        add_case(parent, name_of(outcome), each.name, each.message, each.findings.kept, each.findings.count);
      }
    }
  }

  void add_case(xml_node parent, std::string_view style, std::string_view name, std::string_view message,
                std::span<const Finding> findings, std::int64_t count) {
    xml_node details = element(parent, "details", fmt::format("case {}", style));
    if (count > 0 || style == "failure" || style == "error") {
      details.append_attribute("open") = "";
    }
    const xml_node summary = element(details, "summary", "");
    element(summary, "span", "name", name);
    element(summary, "span", "outcome", count > 0 ? fmt::format("{} found", count) : std::string(style));
    if (const auto rule = std::ranges::find(rules_, name, &checks::Rule::id); rule != rules_.end()) {
      element(details, "p", "reason", rule->reason);
    }
    if (!message.empty() && (findings.empty() || findings.front().message != message)) {
      element(details, "p", "", message);
    }

    findings = findings.first(std::min(findings.size(), findings_each_));
    const xml_node list = element(details, "div", "findings");
    for (const Finding& finding : findings) {
      add_finding(list, finding);
    }
    if (count > std::ssize(findings)) {
      element(list, "p", "more", fmt::format("and {} more", count - std::ssize(findings)));
    }
  }

  void add_finding(xml_node parent, const Finding& finding) {
    xml_node button = element(parent, "button", "finding");
    button.append_attribute("id") = fmt::format("finding-{}", ++findings_).c_str();
    element(button, "span", "", finding.message);
    if (const auto& line = finding.line) {
      button.append_attribute("data-line") = line->number;
      element(button, "code", "", checks::describe(*line));
      lines_.push_back(line->number);
    }
    if (const auto& place = finding.place) {
      button.append_attribute("data-seconds") = place->seconds;
      button.append_attribute("data-x") = place->position_mm[x_axis];
      button.append_attribute("data-y") = place->position_mm[y_axis];
      element(button, "small", "", checks::describe(*place));
    }
  }

  const checks::Suite& suite_;
  std::vector<checks::Rule> rules_ = checks::catalogue();
  std::size_t most_cases_;
  std::size_t findings_each_;
  std::size_t cases_ = 0;
  std::size_t findings_ = 0;
  std::vector<std::int64_t> lines_;
};

}  // namespace

Markup markup_of(const checks::Suite& suite, const Detail& detail) {
  const std::string_view verdict = name_of(checks::count(suite.cases).verdict());
  CaseList cases(suite, detail);
  return {.title = fragment(
              [&](xml_node root) { element(root, "title", "", fmt::format("{} {}", verdict, suite.id)); }),
          .summary = fragment([&](xml_node root) { add_summary(root, suite); }),
          .cases = fragment([&](xml_node root) { cases.add_to(root); }),
          .lines = std::move(cases).lines()};
}

}  // namespace gfpulse::views
