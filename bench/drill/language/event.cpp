#include "bench/drill/language/event.hpp"

namespace gfpulse::drill {

bool matches(std::string_view pattern, std::string_view text) {
  bool from_start = pattern.starts_with('^');
  pattern.remove_prefix(from_start ? 1 : 0);
  const bool to_end = pattern.ends_with('$');
  pattern.remove_suffix(to_end ? 1 : 0);

  for (;; from_start = false) {
    const std::size_t star = pattern.find('*');
    const std::string_view piece = pattern.substr(0, star);
    if (star == std::string_view::npos && to_end) {
      return from_start ? text == piece : text.ends_with(piece);
    }
    const std::size_t found = text.find(piece);
    if (found == std::string_view::npos || (from_start && found != 0)) {
      return false;
    }
    if (star == std::string_view::npos) {
      return true;
    }
    text.remove_prefix(found + piece.size());
    pattern.remove_prefix(star + 1);
  }
}

}  // namespace gfpulse::drill
