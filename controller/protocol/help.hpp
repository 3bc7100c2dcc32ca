#pragma once

#include <string>
#include <string_view>

#include "controller/settings/table.hpp"

namespace gfpulse::protocol {

// The form in which commands and help topics are compared: upper case, without blanks.
std::string command_key(std::string_view text);

// The lines of `$HELP <topic>`, given the topic's key. An unknown topic gets the list of topics.
std::string help_lines(std::string_view topic);

// The lines that explain one setting to a person.
std::string setting_help(const settings::Setting& setting);

}  // namespace gfpulse::protocol
