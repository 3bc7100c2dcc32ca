#pragma once

#include <string>
#include <string_view>

#include "controller/gcode/error.hpp"
#include "controller/gcode/state.hpp"
#include "controller/settings/alarm.hpp"

// Single lines for the sender. They come with their CR LF.
namespace gfpulse::protocol {

inline constexpr std::string_view banner = "\r\nGrblHAL 1.1f ['$' or '$HELP' for help]\r\n";
inline constexpr std::string_view keep_out_line =
    "[MSG:The machine is in use: senders are kept out for now]\r\n";
inline constexpr std::string_view ok_line = "ok\r\n";

std::string response(gcode::Error error);  // `ok` or `error:N`
std::string alarm_line(settings::Alarm alarm);

// Control characters in the text become spaces, so that it cannot pose as a line of its own.
std::string message(std::string_view text);  // [MSG:text]
std::string info(std::string_view text);     // [MSG:Info: text]
std::string warning(std::string_view text);  // [MSG:Warning: text]

// `>G21:ok`: a startup block and how it went.
std::string startup_echo(std::string_view block, gcode::Error error);

// These three have no line end.

// `[GC:...]`, with the feed in inches a minute if `inches`.
std::string parser_state(const gcode::State& state, bool inches = false);

// `1.000,2.000,3.000`, or inches to four places.
std::string coordinates(const Point& point, bool inches = false);

// Whole millimetres or inches a minute.
std::string rate(double mm_min, bool inches);

}  // namespace gfpulse::protocol
