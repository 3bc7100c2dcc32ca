#pragma once

#include <string>
#include <string_view>

#include "controller/settings/table.hpp"

namespace gfpulse::protocol {

// The lines of `$HELP <topic>`, given the topic squeezed. An unknown topic gets the list of topics.
std::string help_lines(std::string_view topic);

// The lines that explain one setting to a person.
std::string setting_help(const settings::Setting& setting);

}  // namespace gfpulse::protocol
