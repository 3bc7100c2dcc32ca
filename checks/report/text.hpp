#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "checks/result.hpp"

namespace gfpulse::checks {

// One line of valid UTF-8 that no terminal obeys: control codes and stray bytes are spelled as escapes.
std::string printable(std::string_view text);

// The same of a source line, of which only the start is kept if it is very long.
std::string excerpt(std::string_view line, std::size_t longest = 300);

// "X5.006 Y0.000 Z0.000"
std::string describe(const Point& position_mm);

// "byte 19069, tick 19067, 0.677 s, X5.006 Y0.000 Z0.000"
std::string describe(const StreamPlace& place);

// "line 5: G0 X25"
std::string describe(const SourceLine& line);

// The message, the place and the source line, printable and on one line.
std::string describe(const Finding& finding);

// One such line for each finding that was kept, and one that counts the others.
std::vector<std::string> describe(const Findings& findings);

// A suite's notes and warnings, a printable line each.
std::vector<std::string> remarks(const Suite& suite);

// "1 line", "2 lines"
std::string counted(std::int64_t count, std::string_view noun);

// "4.92 s", "18 min 50 s", "2 h 05 min"
std::string spoken_duration(double seconds);

}  // namespace gfpulse::checks
