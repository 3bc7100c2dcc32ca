#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

// What can be told from the text of G-code alone, whichever controller is to read it.
namespace gfpulse::drill {

// In capitals, less comments, spaces and realtime characters.
std::string code_of(std::string_view text);

// Whether the text holds such a word, however it is spelled.
bool has_word(std::string_view text, char letter, std::initializer_list<double> values);

inline bool asks_for_laser(std::string_view text) { return has_word(text, 'M', {3, 4}); }
inline bool stores_an_offset(std::string_view text) { return has_word(text, 'G', {10, 28.1, 30.1, 92}); }
inline bool is_jog(std::string_view line) { return code_of(line).starts_with("$J="); }

}  // namespace gfpulse::drill
