#include <fmt/format.h>

#include <pugixml.hpp>
#include <sstream>

#include "checks/report/text.hpp"
#include "checks/report/verdict.hpp"
#include "checks/report/writers.hpp"

namespace gfpulse::checks {
namespace {

void set_text(pugi::xml_node node, const char* attribute, std::string_view text) {
  node.append_attribute(attribute) = printable(text).c_str();
}

void set_counts(pugi::xml_node node, const Counts& counts, double seconds) {
  node.append_attribute("tests") = counts.total();
  node.append_attribute("failures") = counts.failures;
  node.append_attribute("errors") = counts.errors;
  node.append_attribute("skipped") = counts.skipped;
  set_text(node, "time", fmt::format("{:.3f}", seconds));
}

void append_case(pugi::xml_node parent, const Suite& suite, const Case& each) {
  pugi::xml_node node = parent.append_child("testcase");
  set_text(node, "classname", suite.id + "." + each.section);
  set_text(node, "name", each.name);
  if (each.outcome == Outcome::pass) {
    return;
  }
  pugi::xml_node result = node.append_child(std::string(name_of(each.outcome)).c_str());
  if (each.outcome != Outcome::skipped) {
    set_text(result, "type", each.type);
  }
  set_text(result, "message", each.message);
  if (each.findings.count > 0) {
    result.text() = fmt::to_string(fmt::join(describe(each.findings), "\n")).c_str();
  }
}

void append_suite(pugi::xml_node parent, const Suite& suite) {
  pugi::xml_node node = parent.append_child("testsuite");
  set_text(node, "name", suite.id);
  set_counts(node, count(suite.cases), suite.seconds);
  for (const Case& each : suite.cases) {
    append_case(node, suite, each);
  }
  if (const std::vector<std::string> lines = remarks(suite); !lines.empty()) {
    node.append_child("system-out").text() = fmt::to_string(fmt::join(lines, "\n")).c_str();
  }
}

}  // namespace

std::string junit_report(std::span<const Suite> suites) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("testsuites");
  double seconds = 0;
  for (const Suite& suite : suites) {
    append_suite(root, suite);
    seconds += suite.seconds;
  }
  set_text(root, "name", "gfpulse");
  set_counts(root, count(suites), seconds);

  std::ostringstream text;
  document.save(text, "  ");
  return std::move(text).str();
}

}  // namespace gfpulse::checks
