#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>

#include "controller/text/characters.hpp"

namespace gfpulse::text {

struct Line {
  std::int64_t number;    // From 1.
  std::string_view text;  // Without its line end.
};

// Splits a file, less its byte-order mark, into lines: CR, LF, CRLF and LFCR each end one. Keeps a view of
// it.
class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(text) {
    if (rest_.starts_with(byte_order_mark)) {
      rest_.remove_prefix(byte_order_mark.size());
    }
  }

  std::optional<Line> next() {
    if (rest_.empty()) {
      return std::nullopt;
    }
    const std::string_view text{rest_.begin(), std::ranges::find_if(rest_, is_line_end)};
    rest_.remove_prefix(text.size());
    if (!rest_.empty()) {
      const bool paired = rest_.size() > 1 && is_line_end(rest_[1]) && rest_[1] != rest_[0];
      rest_.remove_prefix(paired ? 2 : 1);
    }
    return Line{++number_, text};
  }

  // The text that has not been given yet.
  std::string_view rest() const { return rest_; }

 private:
  static constexpr auto is_line_end = [](char c) { return c == '\n' || c == '\r'; };

  std::string_view rest_;
  std::int64_t number_ = 0;
};

}  // namespace gfpulse::text
