#include <algorithm>
#include <iterator>

#include "bench/drill/drill.hpp"

namespace gfpulse::drill {

std::vector<Drill> built_in_drills() {
  const std::vector<std::pair<const char*, std::string_view>> files{
#include "embedded/drills.inc"
  };
  std::vector<Drill> drills;
  for (const auto& [path, text] : files) {
    std::ranges::move(load_drills(text, std::string("bench/") + path), std::back_inserter(drills));
  }
  return drills;
}

}  // namespace gfpulse::drill
