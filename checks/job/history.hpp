#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "controller/gcode/dialect.hpp"
#include "controller/gcode/state.hpp"
#include "sink/pulse/axes.hpp"

namespace gfpulse::checks {

// The lowest and the highest value that an override had at any time. 1 is 100 %.
struct OverrideRange {
  double low = 1;
  double high = 1;
};

// The bytes from `from` up to, but not including, `to`.
struct ByteSpan {
  std::int64_t from;
  std::int64_t to;
};

// The controller dropped its queued moves, as in a reset, a stop or a jog cancel. Whatever was left of the
// job's first `lines` lines is never travelled, and the next line starts from wherever the head is.
struct Interruption {
  enum class Modes {
    kept,       // A jog cancel.
    laser_off,  // As M5 S0.
    reset,      // As a soft reset.
  };

  std::int64_t offset;  // The length of the stream once the dropped moves had ended.
  std::int64_t lines;
  Modes modes = Modes::reset;
  std::optional<Point> position_mm;  // What the controller calls that place from now on, as after homing.
};

// What befell a job while it ran. By default nothing did, except that it may have been held now and then.
// The job's text is then the lines that the controller accepted, `$J=` jogs among them.
struct History {
  OverrideRange feed;
  OverrideRange rapid;
  OverrideRange power;

  // The FIRE gate may have been closed here, so less light than commanded is no fault. More still is.
  std::vector<ByteSpan> excused;            // In the order of their offsets.
  std::vector<Interruption> interruptions;  // The same.

  // At most how often the head was brought to rest in mid-job. A hold within a step of another stop leaves
  // a speck of FIRE far from every step, which is a fault unless holds are declared.
  int holds = 0;

  // The producer or the device ran dry, so the head may have stopped dead and gone on from rest.
  bool stalled = false;

  gcode::Offsets offsets;  // The work offsets before the first line.
  gcode::PackageCodes package_codes;
};

}  // namespace gfpulse::checks
