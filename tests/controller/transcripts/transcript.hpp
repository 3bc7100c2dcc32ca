#pragma once

#include <string>
#include <string_view>
#include <vector>

// A recorded conversation with the reference controller.
namespace gfpulse::transcripts {

struct Step {
  enum class Kind { send, sleep, await_state, reconnect };

  Kind kind;
  int line;
  std::string text;  // What is sent, as the transcript writes it; or the state; or the seconds.
  std::vector<std::string> answers;

  // What goes over the wire.
  std::string bytes() const;
};

// The steps of one newly started controller.
using Session = std::vector<Step>;

// Leaves out the parts marked FAULT.
std::vector<Session> parse_transcript(std::string_view text);

}  // namespace gfpulse::transcripts
