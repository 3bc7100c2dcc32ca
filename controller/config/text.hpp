#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The pieces that the controller's small text formats have in common.
namespace gfpulse::config {

std::string_view trimmed(std::string_view text);

// In upper case and without blanks: the form in which commands are compared.
std::string squeezed(std::string_view text);

// The fields between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

// The lines of a file with any line ends, less a byte-order mark.
std::vector<std::string_view> lines_of(std::string_view text);

// The value, if the whole text is one finite decimal number.
std::optional<double> to_number(std::string_view text);

// The value, if the whole text is decimal digits that fit.
std::optional<int> to_count(std::string_view text);

}  // namespace gfpulse::config
