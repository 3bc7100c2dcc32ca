#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "bench/drill/record/record.hpp"

namespace gfpulse::explore {

// How far scenarios got: into the controller's state machines, and under the eyes of the job rules.
struct Reach {
  using State = protocol::MachineState;
  using Names = std::vector<std::string>;

  void add(const drill::Record& record);

  Names states() const;
  Names phases() const;
  Names phases_in_states() const;  // Such as "Hold/prompting".
  Names state_changes() const;     // Such as "Run>Hold".
  Names phase_changes() const;
  Names phase_changes_missed() const;  // Of those in the window's table.

  std::set<std::pair<State, safety::Phase>> places;
  std::set<std::pair<State, State>> state_steps;
  safety::PhaseChanges phase_steps;

  std::int64_t bytes = 0;
  std::int64_t followed_bytes = 0;  // Matched to the lines that the controller accepted.
  std::int64_t fire_ticks = 0;
  std::int64_t followed_fire_ticks = 0;
  std::int64_t excused_fire_ticks = 0;  // Of those followed, where darkness would have passed too.
};

}  // namespace gfpulse::explore
