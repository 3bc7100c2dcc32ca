#pragma once

#include <fmt/format.h>

#include "checks/views/show/show.hpp"

namespace gfpulse::views {

// Gathers small pieces of text into large writes.
class Output {
 public:
  explicit Output(const Write& write) : write_(write) {}

  void put(char letter) { text_.push_back(letter); }
  void put(std::string_view text) { text_.append(text); }

  template <class... Values>
  void print(fmt::format_string<Values...> format, Values&&... values) {
    fmt::format_to(fmt::appender(text_), format, std::forward<Values>(values)...);
  }

  void flush_if_large() {
    if (text_.size() >= 65536) {
      flush();
    }
  }

  void flush() {
    write_({text_.data(), text_.size()});
    text_.clear();
  }

 private:
  const Write& write_;
  fmt::memory_buffer text_;
};

}  // namespace gfpulse::views
