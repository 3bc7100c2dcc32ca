#pragma once

#include <string>
#include <string_view>

#include "checks/result.hpp"

namespace gfpulse::checks {

// One line of valid UTF-8 that no terminal obeys: control codes and stray bytes are spelled as \xNN.
std::string printable(std::string_view text);

// "byte 19069, tick 19067, 0.677 s, X5.006 Y0.000 Z0.000"
std::string describe(const StreamPlace& place);

// The message, the place and the source line, printable and on one line.
std::string describe(const Finding& finding);

}  // namespace gfpulse::checks
