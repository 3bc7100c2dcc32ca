#include "bench/drill/language/gcode_text.hpp"

#include <algorithm>
#include <cmath>

#include "controller/gcode/comments.hpp"
#include "controller/text/text.hpp"

namespace gfpulse::drill {

std::string code_of(std::string_view text) {
  std::string code = text::squeezed(gcode::without_comments(text));
  std::ranges::replace(code, '\r', '\n');
  std::erase_if(code, [](char c) { return c != '\n' && (c <= '!' || c >= '~' || c == '?'); });
  return code;
}

bool has_word(std::string_view text, char letter, std::initializer_list<double> values) {
  const std::string code = code_of(text);
  for (auto at = code.find(letter); at != std::string::npos; at = code.find(letter, at + 1)) {
    const std::size_t start = at + (code[at + 1] == '+' ? 2 : 1);
    const std::size_t end = std::min(code.find_first_not_of("0123456789.", start), code.size());
    const auto value = text::to_number(std::string_view(code).substr(start, end - start));
    // Controllers read a code to the hundredth, so M3.001 is M3.
    if (value && std::ranges::any_of(values, [&](double each) { return std::abs(*value - each) <= 0.005; })) {
      return true;
    }
  }
  return false;
}

}  // namespace gfpulse::drill
