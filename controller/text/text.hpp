#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The pieces that our small text formats have in common.
namespace gfpulse::text {

std::string_view trimmed(std::string_view text);

// In upper case and without blanks: the form in which commands are compared.
std::string squeezed(std::string_view text);

// The fields between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

// All that `Lines` gives.
std::vector<std::string_view> lines_of(std::string_view text);

// The value, if the whole text is one finite decimal number.
std::optional<double> to_number(std::string_view text);

// The value, if the whole text is digits that fit.
std::optional<int> to_count(std::string_view text, int base = 10);

// The same of a set of bits, in decimal or in hexadecimal after `0x`.
std::optional<unsigned> to_bits(std::string_view text);

}  // namespace gfpulse::text
