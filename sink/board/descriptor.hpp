#pragma once

#include <string>
#include <utility>

#include "sink/sink.hpp"

namespace gfpulse::sink {

// An open file, closed with this object. A child process does not inherit it.
class Descriptor {
 public:
  Descriptor() = default;
  Descriptor(const std::string& path, int flags);
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  [[nodiscard]] bool is_open() const { return number_ >= 0; }
  [[nodiscard]] int number() const { return number_; }

 private:
  int number_ = -1;
};

// `errno` if the result of a system call is negative.
[[nodiscard]] Error error_of(std::int64_t result);

}  // namespace gfpulse::sink
