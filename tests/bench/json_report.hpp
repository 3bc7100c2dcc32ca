#pragma once

#include <nlohmann/json.hpp>

#include "bench/workbench.hpp"

namespace gfpulse::tests {

// What `run` or `check` reports with --json.
class JsonReport {
 public:
  JsonReport(const Workbench& bench, std::vector<std::string> arguments,
             const std::string& input = "/dev/null") {
    arguments.insert(arguments.end(), {"--json", "-"});
    const Ran ran = bench.gfpulse(std::move(arguments), input);
    status_ = ran.status;
    suite_ = nlohmann::json::parse(ran.output).at("suites").at(0);
  }

  int status() const { return status_; }
  const nlohmann::json& figures() const { return suite_.at("figures"); }
  const nlohmann::json& warnings() const { return suite_.at("warnings"); }

  // The names of the cases that failed or could not be evaluated, with spaces between them.
  std::string faults() const {
    std::string names;
    for (const auto& each : suite_.at("cases")) {
      if (each.at("outcome") == "failure" || each.at("outcome") == "error") {
        names += (names.empty() ? "" : " ") + each.at("name").get<std::string>();
      }
    }
    return names;
  }

  const nlohmann::json& findings(const std::string& name) const {
    for (const auto& each : suite_.at("cases")) {
      if (each.at("name") == name) {
        return each.at("findings");
      }
    }
    throw std::out_of_range("the report has no case " + name);
  }

  std::vector<int> refused_lines() const {
    std::vector<int> lines;
    for (const auto& finding : findings("job.lines-accepted")) {
      lines.push_back(finding.at("line"));
    }
    return lines;
  }

 private:
  int status_;
  nlohmann::json suite_;
};

}  // namespace gfpulse::tests
