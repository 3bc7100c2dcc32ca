#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "bench/drill/language/drill.hpp"

namespace gfpulse::drill {

inline constexpr std::size_t most_drill_bytes = std::size_t{1} << 20;

// "FILE, line N: what is wrong"
struct LoadError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The drills of one file. Throws LoadError at the first mistake.
std::vector<Drill> load_drills(std::string_view text, const std::string& origin, const JobSource& jobs = {});

// Those of bench/drills/, compiled in.
std::vector<Drill> built_in_drills();

}  // namespace gfpulse::drill
