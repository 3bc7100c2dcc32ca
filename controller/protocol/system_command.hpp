#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

#include "controller/gcode/error.hpp"
#include "controller/protocol/machine_state.hpp"

// The lines that begin with `$`.
namespace gfpulse::protocol {

// A command that only prints: see `answer`.
struct Query {
  enum class Kind : std::uint8_t {
    summary,              // $
    help,                 // $HELP and $HELP <topic>
    all_settings,         // $$ and $+
    setting,              // $<n>
    setting_details,      // $$=<n>
    setting_description,  // $SED=<n>
    offsets,              // $#
    parser_state,         // $G
    build_info,           // $I and $I+
    startup_lines,        // $N
    setting_list,         // $ES
    setting_sheet,        // $ESH
    setting_csv,          // $ESG
    group_list,           // $EG
    alarm_list,           // $EA
    alarm_csv,            // $EAG
    error_list,           // $EE
    error_csv,            // $EEG
    all_lists,            // $E*
    spindles,             // $SPINDLES
    spindle_list,         // $SPINDLESH
  };

  Kind kind;
  int setting = 0;  // One that exists.
  std::string topic;
};

struct Jog {  // $J=
  std::string words;
};
struct Unlock {};          // $X
struct CheckMode {};       // $C
struct Home {};            // $H
struct Sleep {};           // $SLP, which is `unknown_system_command` unless $62 is 1.
struct ReleaseMotors {};   // $MD
struct EnergizeMotors {};  // $ME

enum class Restore : std::uint8_t { settings, offsets, everything };             // $RST=$, #, *
enum class Toggle : std::uint8_t { block_delete, single_block, optional_stop };  // $B, $S, $O

struct SetSetting {
  int id;
  std::string text;
};
struct SetStartupLine {
  std::size_t index;
  std::string text;
};
struct SetBuildInfo {
  std::string text;
};

// An Error is never `none`.
using SystemCommand = std::variant<gcode::Error, Query, Jog, Unlock, CheckMode, Home, Sleep, ReleaseMotors,
                                   EnergizeMotors, Restore, Toggle, SetSetting, SetStartupLine, SetBuildInfo>;

constexpr bool is_system_command(std::string_view line) {
  for (const char c : line) {
    if (c != ' ' && c != '\t') {
      return c == '$';
    }
  }
  return false;
}

// `line` must pass `is_system_command`.
SystemCommand parse_system_command(std::string_view line);

// A command that is not allowed is answered `not_idle`.
bool allowed_in(const SystemCommand& command, MachineState state);

}  // namespace gfpulse::protocol
