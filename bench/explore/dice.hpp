#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>

namespace gfpulse::explore {

// SplitMix64, and whole numbers only, so that a seed means the same everywhere. For the same reason, never
// throw twice in one call's arguments or one sum: compilers differ in which goes first. Braces fix the order.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
  }

  // Both ends are included.
  int between(int low, int high) {
    return low + static_cast<int>(next() % static_cast<std::uint64_t>(high - low + 1));
  }
  bool one_in(int count) { return between(1, count) == 1; }

  template <class Choices>
  auto pick(const Choices& choices) {
    return *std::next(std::begin(choices), between(0, static_cast<int>(std::size(choices)) - 1));
  }
  template <class T>
  T one_of(std::initializer_list<T> choices) {
    return pick(choices);
  }

 private:
  std::uint64_t state_;
};

}  // namespace gfpulse::explore
