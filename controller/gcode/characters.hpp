#pragma once

#include <cstddef>
#include <string_view>

// G-code is ASCII. These tell apart what else an editor may put in a line.
namespace gfpulse::gcode {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
inline constexpr std::string_view no_break_space = "\xC2\xA0";

constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }

// In UTF-8, any byte of a character but its first.
constexpr bool is_continuation(char c) { return (static_cast<unsigned char>(c) & 0xC0) == 0x80; }

// The length of the byte-order mark or no-break space that `text` begins with, or 0. Latin-1 writes that
// space as the last byte alone.
constexpr std::size_t leading_blank_bytes(std::string_view text) {
  for (const std::string_view blank : {byte_order_mark, no_break_space, no_break_space.substr(1)}) {
    if (text.starts_with(blank)) {
      return blank.size();
    }
  }
  return 0;
}

}  // namespace gfpulse::gcode
