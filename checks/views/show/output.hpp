#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <string_view>
#include <vector>

#include "checks/views/show/show.hpp"

namespace gfpulse::views {

// Gathers small pieces of text into large writes.
class Output {
 public:
  explicit Output(const Write& write) : write_(write) {}

  void put(char letter) { *extend(1) = letter; }
  void put(std::string_view text) { std::ranges::copy(text, extend(text.size())); }  // A few lines at most.

  // Both pad on the left. They go without fmt, which is several times slower: a noisy stream is listed with
  // about five numbers for each byte.
  void put_count(std::size_t width, std::int64_t count) { put_number(width, count); }
  void put_fixed(std::size_t width, double value, int decimals) {
    put_number(width, value, std::chars_format::fixed, decimals);
  }

  void flush() {
    write_({text_.data(), size_});
    size_ = 0;
  }

 private:
  template <class... Arguments>
  void put_number(std::size_t width, Arguments... arguments) {
    std::array<char, 32> field;
    const std::string_view number(field.data(),
                                  std::to_chars(field.data(), field.data() + field.size(), arguments...).ptr);
    const std::size_t padding = width - std::min(width, number.size());
    std::ranges::copy(number, std::fill_n(extend(padding + number.size()), padding, ' '));
  }

  char* extend(std::size_t bytes) {
    if (size_ + bytes > text_.size()) {
      flush();
    }
    size_ += bytes;
    return &text_[size_ - bytes];
  }

  const Write& write_;
  std::vector<char> text_ = std::vector<char>(std::size_t{64} << 10);
  std::size_t size_ = 0;
};

}  // namespace gfpulse::views
