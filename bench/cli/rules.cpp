#include "bench/cli/rules.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bench/cli/outputs.hpp"
#include "checks/catalogue.hpp"

namespace gfpulse::cli {

int list_rules(const RulesOptions& options) {
  const std::vector<checks::Rule> rules = checks::catalogue();
  const std::size_t width =
      std::ranges::max(rules, {}, [](const auto& rule) { return rule.id.size(); }).id.size();
  std::string text = options.markdown ? "| Rule | Reason |\n|---|---|\n" : "";
  for (const checks::Rule& rule : rules) {
    text += options.markdown ? fmt::format("| `{}` | {} |\n", rule.id, rule.reason)
                             : fmt::format("{:{}}  {}\n", rule.id, width, rule.reason);
  }
  print(text);
  return 0;
}

}  // namespace gfpulse::cli
