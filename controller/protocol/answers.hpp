#pragma once

#include <string>

#include "controller/gcode/state.hpp"
#include "controller/protocol/system_command.hpp"
#include "controller/settings/settings.hpp"

namespace gfpulse::protocol {

// The lines that answer a query, each ended by CR LF, without the final `ok`. `planner_blocks` is the number
// in force, which a write to $398 does not change.
std::string answer(const Query& query, const settings::Settings& settings, const gcode::State& parser,
                   std::size_t planner_blocks);

// The text of grbl.settings: the `$$` lines, each ended by LF.
std::string settings_report(const settings::Settings& settings);

}  // namespace gfpulse::protocol
