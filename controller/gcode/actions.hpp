#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "sink/pulse/axes.hpp"

// What an accepted line asks of the machine, in machine coordinates and millimetres.
namespace gfpulse::gcode {

enum class Laser : std::uint8_t { off, constant, dynamic };  // M5, M3, M4

// How a path is travelled.
struct Travel {
  enum class Kind : std::uint8_t {
    rapid,
    cut,   // G1, G2, G3 and splines: the only kind that may fire.
    feed,  // At a feed rate but dark, as inside a canned cycle.
    jog,
  };

  Kind kind = Kind::rapid;
  Laser laser = Laser::off;  // The modal state, whatever the kind.
  double power = 0;          // The modal S, whatever the kind and the laser state.
  double feed_mm_min = 0;    // Inverse time is already converted. 0 for a rapid.

  bool fires() const { return kind == Kind::cut && laser != Laser::off && power > 0; }
};

struct Move {
  Point target;
  Travel travel;
};

// An arc, or a helix if the third axis moves. Splines arrive as Moves.
struct Arc {
  Point start;
  Point target;
  Point centre;
  Axis first;  // With `second`, the plane's axes: angles run from the one toward the other.
  Axis second;
  double sweep_rad;  // Signed, and beyond one turn if P asks for more.
  Travel travel;
};

struct Dwell {
  double seconds;
};

// M3, M4 or M5 on the line, or an S word with no motion under M3 or M4. Precedes the line's motion.
struct SetLaser {
  Laser laser;
  bool changed;  // False if the mode and S are as before, or if only S changed and the line moves.
};

// M8 or M9, if it changes anything.
struct SetCoolant {
  bool flood;
};

// M0 or M60, or M1 if `optional`.
struct Pause {
  bool optional;
};

// M2 or M30. Implies M5, M9 and M48, for which no actions are sent.
struct ProgramEnd {};

// A (MSG,...) comment.
struct Message {
  std::string text;
};

// A work offset, G28, G30, G92 or the tool offset changed, or another coordinate system was selected.
struct OffsetsChanged {
  bool stored;  // The change must survive a restart.
};

// M48 to M51.
struct EnableOverrides {
  std::optional<bool> feed;
  std::optional<bool> power;
};

// G65 P1 Q<setting> S<value>. The line does nothing else, so it can still be refused for an unknown setting.
struct WriteSetting {
  int setting;
  double value;
};

// M102.
struct ReloadLaserKeys {};

// M103.
struct SetTray {
  bool out;
};

// M160 to M179.
struct PackageCode {
  int code;
  std::optional<double> p;
  std::optional<double> q;
  std::optional<double> r;
};

using Action =
    std::variant<Move, Arc, Dwell, SetLaser, SetCoolant, Pause, ProgramEnd, Message, OffsetsChanged,
                 EnableOverrides, WriteSetting, ReloadLaserKeys, SetTray, PackageCode>;

}  // namespace gfpulse::gcode
