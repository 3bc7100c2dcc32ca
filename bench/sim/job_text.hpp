#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "controller/gcode/dialect.hpp"
#include "controller/text/characters.hpp"

// Makes the text of a job safe to send. Inline, since every line of a job passes through here.
namespace gfpulse::sim {

// Realtime commands, and whatever else is not plain text.
inline bool may_act(char c) {
  return static_cast<unsigned char>(c - ' ') >= '~' - ' ' || c == '!' || c == '?';
}

// Line ends are left out, so that a whole stretch of a job can be cleared at once.
inline bool any_may_act(std::string_view text) {
  unsigned char any = 0;
  for (const char c : text) {  // Without an early exit, the compiler makes vector code of this.
    any |= static_cast<unsigned char>(may_act(c) && c != '\n' && c != '\r');
  }
  return any != 0;
}

inline bool is_visible(char c) { return c != ' ' && !may_act(c); }

// Reads as ASCII in no code page, begins no UTF-8 character, and is no realtime command.
inline constexpr char foreign_text = '\xFF';

// At least every other byte that is sent is ASCII, so a line cut here is still too long.
inline constexpr std::size_t longest_sent = 2 * (gcode::max_line_length + 1);

// The line as it can be sent. The controller refuses it for the same faults, and nothing in it acts at once.
inline std::string defused(std::string_view line) {
  std::string text;
  while (!line.empty() && text.size() < longest_sent) {
    const std::size_t blank = text::leading_blank_bytes(line);
    if (text::is_ascii(line.front())) {
      text += may_act(line.front()) ? ' ' : line.front();
    } else if (blank == 0 && !text.ends_with(foreign_text)) {
      text += foreign_text;
    }
    line.remove_prefix(std::max<std::size_t>(blank, 1));
  }
  return text;
}

inline bool is_blank(std::string_view line) {
  return std::ranges::none_of(line, is_visible) && defused(line).find(foreign_text) == std::string::npos;
}

inline bool is_system_line(std::string_view line) {
  const auto* first = std::ranges::find_if(line, is_visible);
  return first != line.end() && *first == '$';
}

}  // namespace gfpulse::sim
