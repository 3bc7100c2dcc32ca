#include "controller/protocol/replies.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace gfpulse::protocol {
namespace {

std::string on_one_line(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(
      line, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, ' ');
  return line;
}

}  // namespace

std::string response(gcode::Error error) {
  return error == gcode::Error::none ? std::string(ok_line) : fmt::format("error:{}\r\n", number(error));
}

std::string alarm_line(settings::Alarm alarm) { return fmt::format("ALARM:{}\r\n", number(alarm)); }

std::string message(std::string_view text) { return fmt::format("[MSG:{}]\r\n", on_one_line(text)); }

std::string info(std::string_view text) { return message(fmt::format("Info: {}", text)); }

std::string warning(std::string_view text) { return message(fmt::format("Warning: {}", text)); }

std::string startup_echo(std::string_view block, gcode::Error error) {
  return fmt::format(">{}:{}", on_one_line(block), response(error));
}

std::string parser_state(const gcode::State& state, bool inches) {
  // grblHAL leaves the point after a whole S.
  std::string power = fmt::format("{:.3f}", state.power);
  power.erase(power.find_last_not_of('0') + 1);
  return fmt::format("[GC:{} F{} S{}]", modal_words(state), rate(state.feed_mm_min, inches), power);
}

std::string coordinates(const Point& point, bool inches) {
  const int decimals = inches ? 4 : 3;
  const double least_shown = inches ? 0.00005 : 0.0005;
  Point shown{};
  for (const Axis axis : all_axes) {
    const double value = inches ? point[axis] / gcode::mm_per_inch : point[axis];
    shown[axis] = std::abs(value) < least_shown ? 0 : value;  // Never -0.000.
  }
  return fmt::format("{1:.{0}f},{2:.{0}f},{3:.{0}f}", decimals, shown[x_axis], shown[y_axis], shown[z_axis]);
}

std::string rate(double mm_min, bool inches) {
  return fmt::format("{:.0f}", inches ? mm_min / gcode::mm_per_inch : mm_min);
}

}  // namespace gfpulse::protocol
