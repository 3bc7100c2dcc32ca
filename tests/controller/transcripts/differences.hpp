#pragma once

#include <array>
#include <string_view>

namespace gfpulse::transcripts {

// In the answers to `sent`, each ended by LF, we give `ours` where the transcript has `theirs`.
struct Difference {
  std::string_view transcript;
  std::string_view sent;
  std::string_view theirs;
  std::string_view ours;
};

inline constexpr std::string_view any = "*";

// Where we answer otherwise on purpose.
inline constexpr auto differences = std::to_array<Difference>({
    // The recording predates these values of the machine, and rounds the resolution.
    {any, any, "$100=53.33300\n$101=53.33300\n$102=2.83200", "$100=53.33333\n$101=53.33333\n$102=2.92200"},
    {any, any, "$132=10.600", "$132=12.320"},
    {any, any, "$341=0", "$341=4"},

    // It also predates these texts.
    {any, any, "laser armed (density)", "laser armed (density, floor 10 %, curve bench-default)"},
    {any, any, "coolant flow fault or over-temperature", "a cooling gate is closed"},

    // We name our own version, and claim no tool changes.
    {any, any, "[DRIVER VERSION:260809]", "[DRIVER VERSION:gfpulse " GFPULSE_VERSION "]"},
    {any, any, ",TC,", ","},

    // Commands for probes, switches, ports and numbered parameters are left out, and ours are listed.
    {"help", any, "$#=<n> - ...\n", ""},
    {"help", any, "$HSS - ...\n", "$H\n$MD\n$ME\n"},
    {"help", any, "$TLR - ...\n$TPW - ...\n", ""},
    {"help", any, "$N0 - ...\n$N1 - ...\n", "$N0=<gcode>\n$N1=<gcode>\n"},
    {"help", any, "$PORTS - ...\n$LEV - ...\n$LIM - ...\n$DWNGRD - ...\n", ""},

    // A description that breaks its row in two.
    {"sender-extras", "$ESH", "\nKeep coolant state on open", " "},

    // The planner looks ten times as far ahead.
    {any, any, "$398=100\n", "$398=1000\n"},
    {any, any, "[OPT:VNL,100,", "[OPT:VNL,1000,"},
    {any, any, "|Bf:100,", "|Bf:1000,"},
    {any, any, "|Bf:99,", "|Bf:999,"},

    // FS: has the speed as it is: 0 in a hold, and 60 at a tenth of 600.
    {"overrides", "<0x87>", "|FS:600,0|", "|FS:0,0|"},
    {"status", any, "|FS:1200,0|", "|FS:0,0|"},
    {"overrides", any, "|FS:59,", "|FS:60,"},

    // The cause is named, since the number does not point at it.
    {"gcode-cases", "G0 X1,5", "error:1",
     "[MSG:The line has a comma. Decimals need a point: X1.5, not X1,5.]\nerror:1"},

    // A hold must always work, so M53 cannot switch it off.
    {"gcode-cases", "M53 P0", "ok", "error:20"},

    // Nothing but a resume lights a held laser.
    {"overrides", "<0x9E>", "[MSG:Restoring spindle]\n", ""},
    {"overrides", "<0x87>", "|FS:0,0|WCO:0.000,0.000,0.000|WCS:G54|Ov:100,100,100|A:C|",
     "|FS:0,0|WCO:0.000,0.000,0.000|WCS:G54|Ov:100,100,100|A:|"},
    {"overrides", "<0x7E>", "[MSG:]", "[MSG:Restoring spindle]\n[MSG:]"},

    // The latch is locked before anything else is done about a reset.
    {"status", "<0x18>", "ALARM:3\n[MSG:Info: laser disarmed - latch locked]",
     "[MSG:Info: laser disarmed - latch locked]\nALARM:3"},

    // A laser-on that is refused resets, so that the rest of the job is dropped, and is not answered ok.
    {"no-cooling-verdict", "M3 S500", "ALARM:3\nok\n",
     "error:9\nALARM:3\n\nGrblHAL 1.1f ['$' or '$HELP' for help]\n[MSG:'$H'|'$X' to unlock]\n"},

    // Only the lid is a door: byte 0x84 is also the second half of a UTF-8 letter.
    {"status", "<0x84>", "[MSG:Check Door]\n", ""},
    {"status", "<0x3F>", "<Door:0|", "<Run|"},

    // The homed state is sent when it changes, not at odd moments.
    {any, "<0x3F>", "|H:0", ""},
});

}  // namespace gfpulse::transcripts
