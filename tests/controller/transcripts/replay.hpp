#pragma once

#include <string>
#include <vector>

#include "transcript.hpp"

namespace gfpulse::transcripts {

// Plays the session to a new gfcontroller, set up as the recorded one was, and lists the answers that differ.
std::vector<std::string> replay(const Session& session, bool cooling_absent);

}  // namespace gfpulse::transcripts
