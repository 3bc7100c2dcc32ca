#include <nlohmann/json.hpp>

#include "checks/report/text.hpp"
#include "checks/report/verdict.hpp"
#include "checks/report/writers.hpp"

namespace gfpulse::checks {
namespace {

using ReportJson = nlohmann::ordered_json;

constexpr int json_format_version = 1;

ReportJson json_of(const Counts& counts) {
  return {{"tests", counts.total()},
          {"passed", counts.passes},
          {"failures", counts.failures},
          {"errors", counts.errors},
          {"skipped", counts.skipped}};
}

ReportJson json_of(const Finding& finding) {
  ReportJson json{{"message", printable(finding.message)}};
  if (finding.place) {
    json["offset"] = finding.place->offset;
    json["tick"] = finding.place->tick;
    json["seconds"] = finding.place->seconds;
    json["position_mm"] = finding.place->position_mm;
  }
  if (finding.line) {
    json["line"] = finding.line->number;
    json["text"] = excerpt(finding.line->text);
  }
  return json;
}

ReportJson json_of(const std::string& text) { return printable(text); }
ReportJson json_of(const Case& each);
ReportJson json_of(const Suite& suite);

template <class Items>
ReportJson json_array_of(const Items& items) {
  ReportJson array = ReportJson::array();
  for (const auto& item : items) {
    array.push_back(json_of(item));
  }
  return array;
}

struct FigureToJson {
  ReportJson operator()(std::monostate /*nothing*/) const { return nullptr; }
  ReportJson operator()(const std::string& text) const { return json_of(text); }
  ReportJson operator()(const auto& value) const { return value; }
};

ReportJson json_of(const Case& each) {
  return {{"section", printable(each.section)},
          {"name", printable(each.name)},
          {"outcome", name_of(each.outcome)},
          {"type", printable(each.type)},
          {"message", printable(each.message)},
          {"count", each.findings.count},
          {"findings", json_array_of(each.findings.kept)}};
}

ReportJson json_of(const Suite& suite) {
  ReportJson figures = ReportJson::object();
  for (const Figure& figure : suite.figures) {
    figures[figure.name] = std::visit(FigureToJson{}, figure.value);
  }
  const Counts counts = count(suite.cases);
  return {{"id", printable(suite.id)},
          {"verdict", name_of(counts.verdict())},
          {"counts", json_of(counts)},
          {"seconds", suite.seconds},
          {"figures", std::move(figures)},
          {"cases", json_array_of(suite.cases)},
          {"warnings", json_array_of(suite.warnings)},
          {"notes", json_array_of(suite.notes)}};
}

}  // namespace

std::string json_report(std::span<const Suite> suites) {
  const Counts counts = count(suites);
  const ReportJson report{{"format", json_format_version},
                          {"verdict", name_of(counts.verdict())},
                          {"counts", json_of(counts)},
                          {"suites", json_array_of(suites)}};
  return report.dump(2) + '\n';
}

}  // namespace gfpulse::checks
