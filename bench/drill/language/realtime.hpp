#pragma once

// The realtime bytes of the Grbl protocol that the bench sends or has to reckon with.
namespace gfpulse::drill::realtime {

inline constexpr char reset = '\x18';
inline constexpr char stop = '\x19';
inline constexpr char hold = '!';
inline constexpr char resume = '~';
inline constexpr char binary_resume = '\x81';
inline constexpr char binary_hold = '\x82';
inline constexpr char jog_cancel = '\x85';
inline constexpr char toggle_spindle_stop = '\x9E';

// Each begins a run of bytes: 100 %, +10, -10, +1 and -1 for feed and power, and 100, 50 and 25 % for rapids.
inline constexpr char feed_overrides = '\x90';
inline constexpr char rapid_overrides = '\x95';
inline constexpr char power_overrides = '\x99';

}  // namespace gfpulse::drill::realtime
