#include "bench/drill/session/journal.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace gfpulse::drill {

void Journal::begin_life(const checks::Setup& setup, const checks::Timeline& timeline) {
  const bool inherits = std::ranges::any_of(record_.lives, &Commands::stores_something, &Life::commands);
  record_.lives.push_back({.setup = setup, .timeline = timeline});
  if (inherits) {
    life().commands.lose_track(0, Loss::for_good("what an earlier process stored"));
  }
}

void Journal::end_life(int status) {
  note(Channel::process, fmt::format("exit {}", status));
  life().exit_status = status;
  life().killed = status == killed_status;
  if (!life().killed) {
    note(Kind::process_ended);
  }
}

std::size_t Journal::note(Channel channel, std::string_view text) {
  record_.events.push_back({target_->now(), channel, std::string(text)});
  return record_.events.size() - 1;
}

void Journal::note(Kind kind) {
  if (started()) {
    life().timeline.moments.push_back({kind, target_->round(), life().offset()});
  }
}

}  // namespace gfpulse::drill
