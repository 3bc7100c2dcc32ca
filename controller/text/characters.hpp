#pragma once

#include <cstddef>
#include <string_view>

// Our formats are ASCII, whatever the locale. These tell apart what else an editor may put in them.
namespace gfpulse::text {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
inline constexpr std::string_view no_break_space = "\xC2\xA0";

constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }

// In UTF-8, any byte of a character but its first.
constexpr bool is_continuation(char c) { return (static_cast<unsigned char>(c) & 0xC0) == 0x80; }

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }

constexpr char to_upper(char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c; }
constexpr char to_lower(char c) { return is_capital(c) ? static_cast<char>(c - 'A' + 'a') : c; }

// The length of the byte-order mark or no-break space that `rest` begins with, or 0. Latin-1 writes that
// space as the last byte alone.
constexpr std::size_t leading_blank_bytes(std::string_view rest) {
  for (const std::string_view blank : {byte_order_mark, no_break_space, no_break_space.substr(1)}) {
    if (rest.starts_with(blank)) {
      return blank.size();
    }
  }
  return 0;
}

}  // namespace gfpulse::text
