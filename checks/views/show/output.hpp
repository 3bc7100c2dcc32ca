#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

#include "checks/views/show/show.hpp"

namespace gfpulse::views {

// Gathers small pieces of text into large writes. It spells numbers itself, several times as fast as fmt
// does: a noisy stream is listed with about five of them for each byte.
class Output {
 public:
  explicit Output(const Write& write) : write_(write) {}

  void put(char letter) { *extend(1) = letter; }
  void put(std::string_view text) { std::ranges::copy(text, extend(text.size())); }  // A few lines at most.

  // As "{:{width}}" does. The count is not negative.
  void put_count(std::size_t width, std::int64_t count) {
    put_digits<0>(width, static_cast<std::uint64_t>(count), /*minus=*/false);
  }

  // As "{:{width}.{Decimals}f}" does, up to 15 digits in all.
  template <int Decimals>
  void put_fixed(std::size_t width, double value) {
    put_digits<Decimals>(width, rounded_product(std::abs(value), std::get<Decimals>(powers_of_ten)),
                         std::signbit(value));
  }

  void flush() {
    write_({text_.data(), size_});
    size_ = 0;
  }

 private:
  static constexpr std::size_t widest_number = 32;  // No width may be more.
  static constexpr std::array<double, 6> powers_of_ten{1, 1e1, 1e2, 1e3, 1e4, 1e5};

  // The whole number nearest to the exact product, and the even one of two that are equally near.
  static std::uint64_t rounded_product(double value, double scale) {
    const double product = value * scale;
    const auto below = static_cast<std::int64_t>(product);
    const double fraction = product - static_cast<double>(below);
    bool up = fraction > 0.5;
    if (fraction == 0.5) {
      const double rounded_off = std::fma(value, scale, -product);
      up = rounded_off == 0 ? below % 2 != 0 : rounded_off > 0;
    }
    return static_cast<std::uint64_t>(below) + (up ? 1 : 0);
  }

  template <int Decimals>
  void put_digits(std::size_t width, std::uint64_t digits, bool minus) {
    // The number ends in the middle, so that a copy of fixed size, which is quick, takes any width.
    std::array<char, 2 * widest_number> field;
    field.fill(' ');
    std::size_t first = widest_number;
    const auto put_last_digit = [&] {
      field[--first] = static_cast<char>('0' + digits % 10);
      digits /= 10;
    };
    if constexpr (Decimals > 0) {
      for (int decimal = 0; decimal < Decimals; ++decimal) {
        put_last_digit();
      }
      field[--first] = '.';
    }
    do {
      put_last_digit();
    } while (digits != 0);
    if (minus) {
      field[--first] = '-';
    }
    first = std::min(first, widest_number - width);
    std::memcpy(extend(widest_number), &field[first], widest_number);
    size_ -= first;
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
