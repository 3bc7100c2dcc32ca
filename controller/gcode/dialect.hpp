#pragma once

#include <bitset>
#include <cstddef>

// The limits of the G-code dialect, and the parts of it that can be set.
namespace gfpulse::gcode {

inline constexpr std::size_t max_line_length = 256;  // Bytes of ASCII, comments and spaces included.
inline constexpr double max_coordinate_mm = 100'000;
inline constexpr double max_word_value = 1e9;
inline constexpr double max_line_number = 10'000'000;
inline constexpr double max_dwell_s = 86'400;
inline constexpr int max_repeats = 1000;  // The turns of an arc; the plunges of a canned cycle.
inline constexpr double spline_tolerance_mm = 0.002;

inline constexpr int first_package_code = 160;
using PackageCodes = std::bitset<20>;  // Bit n is set if M(160 + n) exists.

// What the `$` settings decide.
struct Dialect {
  double chip_break_retract_mm = 0.1;  // $28
  std::bitset<3> locked_systems;       // $486: G59.1, G59.2 and G59.3 refuse G10.
  bool reset_clears_offsets = true;    // $676 bit 1: a soft reset selects G54 and drops the tool offset.
};

struct ScanOptions {
  PackageCodes package_codes;
  bool block_delete = false;  // Lines that begin with `/` are skipped.
};

}  // namespace gfpulse::gcode
