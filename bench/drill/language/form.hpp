#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "bench/drill/language/arguments.hpp"

// A form is the grammar of one phrase: words, choices such as `open|close`, and placeholders such as <time>.
namespace gfpulse::drill {

using Words = std::span<const std::string_view>;

// Views into `line`. Text in double quotes is one word, quotes included.
std::vector<std::string_view> words_of(std::string_view line);

// Nothing if the words do not fit the form. Throws std::invalid_argument for a malformed escape or quote.
std::optional<Arguments> read_form(std::string_view form, Words words);

std::vector<std::string_view> placeholder_names();

}  // namespace gfpulse::drill
