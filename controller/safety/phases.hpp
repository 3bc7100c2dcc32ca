#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <cstddef>
#include <string_view>

// The armed window as a table. Every cell is a decision.
namespace gfpulse::safety {

enum class Phase {
  closed,
  probing,        // Reading the verdict, the switches, the head and the keys.
  unlocking,      // The latch is unlocked before the press, because the hardware takes a press only then.
  prompting,      // Waiting for a fresh press.
  acknowledging,  // Waiting for the cooling service to take the job.
  confirming,     // The press may have been long in coming: probing again.
  open,
  draining,  // The job has ended, and its last ticks are still to be played.
};

inline constexpr std::array<std::string_view, 8> phase_names{
    "closed", "probing", "unlocking", "prompting", "acknowledging", "confirming", "open", "draining"};

// One bit for each pair of phases.
using PhaseChanges = std::bitset<phase_names.size() * phase_names.size()>;
constexpr std::size_t change_bit(Phase from, Phase to) {
  return static_cast<std::size_t>(from) * phase_names.size() + static_cast<std::size_t>(to);
}

enum class Cause {
  fire_wanted,
  satisfied,  // What the phase waits for has happened.
  job_end,
  revoked,  // The lid, a sender change, a time-out, a fault, a reset.
};

namespace table {
using enum Phase;
// clang-format off
inline constexpr std::array<std::array<Phase, 4>, 8> transitions{{
    //                   fire_wanted    satisfied      job_end   revoked
    /* closed        */ {probing,       closed,        closed,   closed},
    /* probing       */ {probing,       unlocking,     closed,   closed},
    /* unlocking     */ {unlocking,     prompting,     closed,   closed},
    /* prompting     */ {prompting,     acknowledging, closed,   closed},
    /* acknowledging */ {acknowledging, confirming,    closed,   closed},
    /* confirming    */ {confirming,    open,          closed,   closed},
    /* open          */ {open,          open,          draining, closed},
    /* draining      */ {draining,      closed,        draining, closed}}};
// clang-format on
static_assert(std::ranges::all_of(transitions, [](const auto& row) { return row.back() == closed; }));
}  // namespace table

constexpr Phase after(Phase phase, Cause cause) {
  return table::transitions.at(static_cast<std::size_t>(phase)).at(static_cast<std::size_t>(cause));
}

constexpr bool latch_is_unlocked(Phase phase) { return phase >= Phase::unlocking; }
constexpr bool is_armed(Phase phase) { return phase >= Phase::open; }
constexpr bool is_arming(Phase phase) { return phase != Phase::closed && !is_armed(phase); }

}  // namespace gfpulse::safety
