#include "checks/rule.hpp"

#include <utility>

namespace gfpulse::checks {
namespace {

Case case_of(const Rule& rule, Outcome outcome, std::string type, std::string message) {
  return {.section = std::string(rule.id.substr(0, rule.id.find('.'))),
          .name = std::string(rule.id),
          .outcome = outcome,
          .type = std::move(type),
          .message = std::move(message)};
}

}  // namespace

Case Rule::judged(Findings findings) const {
  if (findings.kept.empty()) {
    return case_of(*this, Outcome::pass, "", "");
  }
  Case failed = case_of(*this, Outcome::failure, "violation", findings.kept.front().message);
  failed.findings = std::move(findings);
  return failed;
}

Case Rule::skipped(std::string why) const { return case_of(*this, Outcome::skipped, "", std::move(why)); }

Case Rule::errored(std::string type, std::string why) const {
  return case_of(*this, Outcome::error, std::move(type), std::move(why));
}

}  // namespace gfpulse::checks
