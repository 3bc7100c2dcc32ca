#pragma once

#include <string>
#include <string_view>

#include "bench/drill/run.hpp"

namespace gfpulse::explore {

// Runs the one drill of this text.
drill::Result try_text(std::string_view text, const drill::TargetKind& target);

// What a case of a scenario counts toward: a rule's id, or one of the three names below.
std::string_view check_of(const checks::Case& each);

inline constexpr std::string_view responds_check = "explore.responds-in-time";
inline constexpr std::string_view recovers_check = "explore.cuts-again";
inline constexpr std::string_view ends_check = "explore.runs-to-its-end";

// The case that says most about what went wrong, or null if nothing did. One fault often upsets several.
const checks::Case* chief_trouble(const checks::Suite& suite);

}  // namespace gfpulse::explore
