#pragma once

#include <cstddef>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "controller/config/config.hpp"

namespace gfpulse::config {

// The `key = value` syntax of the configuration file. Holds the last value of each key, as a view of `file`.
// A method that reads into a target leaves it alone, and complains, if the value is bad.
class KeyReader {
 public:
  explicit KeyReader(std::string_view file);

  // Nothing if the key is absent or empty.
  std::optional<std::string_view> value(std::string_view key);

  template <class T>
  void within(std::string_view key, T& target, double least, double most) {
    if (const auto given = number(key); given && require_range(key, *given, least, most)) {
      target = static_cast<T>(*given);
    }
  }

  // As `within`, but a number out of range gives the nearer bound.
  void clamped(std::string_view key, double& target, double least, double most);

  // Which of `names` the value is.
  std::optional<std::size_t> one_of(std::string_view key, std::initializer_list<std::string_view> names);

  // `names` are in the order of the enumerators.
  template <class Enum>
  void choice(std::string_view key, Enum& target, std::initializer_list<std::string_view> names) {
    if (const auto index = one_of(key, names)) {
      target = static_cast<Enum>(*index);
    }
  }

  void complain(std::string_view key, std::string_view reason);

  // In the order of their lines.
  std::vector<Complaint> complaints() const;

  const std::vector<std::string_view>& keys_asked_for() const { return asked_; }

 private:
  struct Entry {
    int line = 0;
    std::string_view value;
    int overlong_line = 0;  // A later line for this key, which was skipped.
  };

  struct Misspelling {
    int line;
    std::string_view written;
  };

  void add_line(int line_number, std::string_view raw);
  std::optional<double> number(std::string_view key);
  bool require_range(std::string_view key, double given, double least, double most);

  std::map<std::string_view, Entry> entries_;
  std::map<std::string, Misspelling> misspellings_;  // By the key that was meant.
  std::vector<Complaint> complaints_;
  std::vector<std::string_view> asked_;
};

}  // namespace gfpulse::config
