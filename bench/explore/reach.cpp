#include "bench/explore/reach.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sink/pulse/tally.hpp"

namespace gfpulse::explore {
namespace {

using safety::phase_names;

std::int64_t fire_ticks_in(const drill::Life& life, std::int64_t from, std::int64_t to) {
  return from < to ? pulse::tally(life.part(from, to)).fire_ticks : 0;
}

void add_stream(Reach& reach, const drill::Life& life) {
  reach.bytes += life.offset();
  reach.fire_ticks += fire_ticks_in(life, 0, life.offset());
  for (const drill::Commands::Leg& leg : life.commands.legs()) {
    reach.followed_bytes += leg.to - leg.from;
    reach.followed_fire_ticks += fire_ticks_in(life, leg.from, leg.to);
    for (const checks::ByteSpan& span : leg.history.excused) {
      reach.excused_fire_ticks +=
          fire_ticks_in(life, leg.from + span.from, std::min(leg.from + span.to, leg.to));
    }
  }
}

Reach::Names names_of(const safety::PhaseChanges& changes) {
  Reach::Names names;
  for (std::size_t bit = 0; bit < changes.size(); ++bit) {
    if (changes[bit]) {
      names.push_back(fmt::format("{}>{}", phase_names.at(bit / phase_names.size()),
                                  phase_names.at(bit % phase_names.size())));
    }
  }
  return names;
}

}  // namespace

void Reach::add(const drill::Record& record) {
  for (const drill::Life& life : record.lives) {
    add_stream(*this, life);
    const controller::Standing* before = nullptr;
    for (const controller::Standing& standing : life.standings) {
      places.emplace(standing.state, standing.phase);
      phase_steps |= standing.changes;
      if (before != nullptr && before->state != standing.state) {
        state_steps.emplace(before->state, standing.state);
      }
      before = &standing;
    }
  }
}

Reach::Names Reach::states() const {
  Names names;
  for (const auto& [state, phase] : places) {
    if (names.empty() || names.back() != name(state)) {
      names.emplace_back(name(state));
    }
  }
  return names;
}

Reach::Names Reach::phases() const {
  Names names;
  for (std::size_t index = 0; index < phase_names.size(); ++index) {
    if (std::ranges::any_of(
            places, [&](const auto& place) { return place.second == static_cast<safety::Phase>(index); })) {
      names.emplace_back(phase_names[index]);
    }
  }
  return names;
}

Reach::Names Reach::phases_in_states() const {
  Names names;
  for (const auto& [state, phase] : places) {
    names.push_back(fmt::format("{}/{}", name(state), phase_names.at(static_cast<std::size_t>(phase))));
  }
  return names;
}

Reach::Names Reach::state_changes() const {
  Names names;
  for (const auto& [from, to] : state_steps) {
    names.push_back(fmt::format("{}>{}", name(from), name(to)));
  }
  return names;
}

Reach::Names Reach::phase_changes() const { return names_of(phase_steps); }

Reach::Names Reach::phase_changes_missed() const {
  safety::PhaseChanges possible;
  for (std::size_t index = 0; index < phase_names.size(); ++index) {
    const auto from = static_cast<safety::Phase>(index);
    for (const safety::Phase to : safety::table::transitions.at(index)) {
      possible.set(safety::change_bit(from, to), to != from);
    }
  }
  return names_of(possible & ~phase_steps);
}

}  // namespace gfpulse::explore
