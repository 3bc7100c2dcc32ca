#pragma once

namespace gfpulse::cli {

struct RulesOptions {
  bool markdown = false;
};

int list_rules(const RulesOptions& options);

}  // namespace gfpulse::cli
