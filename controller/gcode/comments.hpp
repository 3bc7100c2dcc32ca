#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace gfpulse::gcode {

// The comment, if any, that is open at some place in a line.
enum class Comment : std::uint8_t { none, bracketed, to_line_end };

constexpr Comment comment_after(char c, Comment open) {
  if (c == '\n' || c == '\r' || (c == ')' && open == Comment::bracketed)) {
    return Comment::none;
  }
  if (open == Comment::none && (c == '(' || c == ';')) {
    return c == '(' ? Comment::bracketed : Comment::to_line_end;
  }
  return open;
}

// Line ends stay. A bracket that closes no comment goes, since the interpreter ignores it.
inline std::string without_comments(std::string_view lines) {
  std::string code;
  Comment open = Comment::none;
  for (const char c : lines) {
    open = comment_after(c, open);
    if (open == Comment::none && c != ')') {
      code += c;
    }
  }
  return code;
}

}  // namespace gfpulse::gcode
