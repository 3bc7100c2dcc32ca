#include "transcript.hpp"

#include <algorithm>

#include "controller/text/text.hpp"
#include "raw_bytes.hpp"

namespace gfpulse::transcripts {
namespace {

void add_note(Session& session, int line, std::string_view note) {
  using enum Step::Kind;
  if (note.starts_with("wait until Idle")) {
    session.push_back({await_state, line, "Idle"});
  } else if (note.ends_with("state is Hold:0")) {
    session.push_back({await_state, line, "Hold:0"});
  } else if (note.starts_with("wait ")) {
    session.push_back({sleep, line, std::string(text::split(note, ' ').at(1))});
  } else if (note.ends_with("connect again")) {
    session.push_back({reconnect, line});
  }
}

}  // namespace

std::string Step::bytes() const {
  const std::string raw = with_raw_bytes(text);
  const bool realtime = raw.size() == 1 && raw != text;
  return realtime || raw.ends_with('\r') || raw.ends_with('\n') ? raw : raw + '\n';
}

std::vector<Session> parse_transcript(std::string_view text) {
  std::vector<Session> sessions(1);
  bool in_fault = false;
  int number = 0;
  for (const std::string_view line : text::lines_of(text)) {
    ++number;
    const std::string rest(line.substr(std::min<std::size_t>(2, line.size())));
    if (line.starts_with('#') && !rest.starts_with("wait ")) {
      in_fault = rest.starts_with("FAULT");
    }
    if (in_fault) {
      continue;
    }
    if (line.empty()) {
      sessions.emplace_back();
    } else if (line.starts_with('#')) {
      add_note(sessions.back(), number, rest);
    } else if (line.starts_with('>')) {
      sessions.back().push_back({Step::Kind::send, number, rest});
    } else {
      sessions.back().at(sessions.back().size() - 1).answers.push_back(rest);
    }
  }
  std::erase_if(sessions, [](const Session& session) { return session.empty(); });
  return sessions;
}

}  // namespace gfpulse::transcripts
