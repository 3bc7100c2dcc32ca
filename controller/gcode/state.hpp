#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "controller/gcode/actions.hpp"
#include "sink/pulse/axes.hpp"

// What the interpreter remembers from line to line. Lengths are millimetres, whatever the job's units.
namespace gfpulse::gcode {

inline constexpr double mm_per_inch = 25.4;

// Each value is ten times the number of its G-code.
enum class Motion : std::uint16_t {
  rapid = 0,
  line = 10,
  clockwise = 20,
  counterclockwise = 30,
  cubic_spline = 50,
  quadratic_spline = 51,
  chip_break = 730,
  none = 800,
  drill = 810,
  drill_dwell = 820,
  peck = 830,
  bore = 850,
  bore_stop = 860,
  bore_dwell = 890,
};

enum class Plane : std::uint8_t { xy, zx, yz };  // G17, G18, G19

inline constexpr std::array coordinate_system_names{"G54", "G55",   "G56",   "G57",  "G58",
                                                    "G59", "G59.1", "G59.2", "G59.3"};

struct Modes {
  Motion motion = Motion::rapid;
  Plane plane = Plane::xy;
  std::uint8_t coordinate_system = 0;  // An index into coordinate_system_names.
  bool inches = false;                 // G20
  bool incremental = false;            // G91
  bool inverse_time = false;           // G93
  bool retract_to_r = false;           // G99
  bool tool_offset = false;            // G43.1
  Laser laser = Laser::off;
  bool flood = false;          // M8
  bool feed_override = true;   // M50
  bool power_override = true;  // M51

  bool operator==(const Modes&) const = default;
};

struct Offsets {
  std::array<Point, coordinate_system_names.size()> systems{};
  Point g28{};
  Point g30{};
  Point g92{};            // In force.
  Point g92_suspended{};  // What G92.3 restores: the last G92, even after G92.2.
  Point tool{};

  bool operator==(const Offsets&) const = default;
};

// G51: each axis word, and each offset along that axis, is multiplied by its factor.
struct Scaling {
  Point factors{1, 1, 1};

  bool operator==(const Scaling&) const = default;
};

// The letters of the axes whose factor is not 1.
std::string scaled_axes(const Scaling& scaling);

// The words of a canned cycle that later holes inherit. Heights are machine coordinates.
struct Cycle {
  double retract = 0;  // R
  double bottom = 0;
  double peck = 0;  // Q
  double dwell_s = 0;

  bool operator==(const Cycle&) const = default;
};

struct State {
  Modes modes;
  double feed_mm_min = 0;  // 0 until an F word sets it. Under G93, the last line's F as written.
  double power = 0;        // S
  std::int32_t tool = 0;
  std::int32_t line_number = 0;  // The N word of the last line, or 0 if it had none.
  Point position{};              // In machine coordinates: where the last accepted line ends.
  Offsets offsets;
  Scaling scaling;
  std::optional<Cycle> cycle;           // Of the canned cycle in force.
  std::optional<Point> spline_tangent;  // How the last G5 left its end, for a G5 without I and J.

  // Machine position less work position, in `system` or in the system in force: the WCO of a report.
  double work_offset(Axis axis, std::size_t system) const {
    return offsets.systems[system][axis] + offsets.g92[axis] + offsets.tool[axis];
  }
  Point work_offset() const {
    const std::size_t system = modes.coordinate_system;
    return {work_offset(x_axis, system), work_offset(y_axis, system), work_offset(z_axis, system)};
  }

  bool operator==(const State&) const = default;
};

// The G, M and T words of `$G`, such as "G0 G54 G17 G21 G90 G94 G40 G49 G98 G50 M5 M9 T0".
std::string modal_words(const State& state);

}  // namespace gfpulse::gcode
