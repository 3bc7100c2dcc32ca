#pragma once

#include <rapidcheck.h>

#include <string>
#include <vector>

namespace gfpulse::tests {

// In forgefirm.conf syntax: any microsteps, either power model, and odd floors, curves and periods.
rc::Gen<std::string> any_configuration();

// A few lines of a job in G91: a line, an arc, an engraved row, a zigzag, a move of the lens or a pause.
rc::Gen<std::string> any_stanza();

std::string job_of(const std::vector<std::string>& stanzas);

}  // namespace gfpulse::tests
