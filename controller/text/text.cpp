#include "controller/text/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "controller/text/characters.hpp"
#include "controller/text/lines.hpp"

namespace gfpulse::text {
namespace {

template <class T, class Notation>
std::optional<T> whole_text_as(std::string_view text, Notation notation) {
  T value{};
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value, notation);
  return error == std::errc{} && stop == end ? std::optional(value) : std::nullopt;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string squeezed(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (c != ' ' && c != '\t') {
      result += to_upper(c);
    }
  }
  return result;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> fields;
  for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    fields.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  fields.push_back(text);
  return fields;
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  for (Lines reader(text); const auto line = reader.next();) {
    lines.push_back(line->text);
  }
  return lines;
}

std::optional<double> to_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) {
    text.remove_prefix(1);
  }
  const auto value = whole_text_as<double>(text, std::chars_format::general);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

std::optional<int> to_count(std::string_view text, int base) {
  return text.starts_with('-') ? std::nullopt : whole_text_as<int>(text, base);
}

std::optional<unsigned> to_bits(std::string_view text) {
  const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
  return hexadecimal ? whole_text_as<unsigned>(text.substr(2), 16) : whole_text_as<unsigned>(text, 10);
}

}  // namespace gfpulse::text
