#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <string_view>

#include "checks/setup.hpp"
#include "sink/pulse/byte.hpp"

// A stream written out as it is read, in constant memory. Each function returns the number of bytes that lay
// in the window, and writes nothing if there were none.
namespace gfpulse::views {

using NextBytes = std::function<pulse::Bytes()>;  // The next piece of a stream. Empty at the end.
using Write = std::function<void(std::string_view)>;

// The part of a stream that lies within both ranges. Each excludes its end.
struct Window {
  Ticks from_tick = 0;
  Ticks to_tick = std::numeric_limits<Ticks>::max();
  std::int64_t from_offset = 0;
  std::int64_t to_offset = std::numeric_limits<std::int64_t>::max();
};

// A table for a person: a row for each straight move, lit or dark, each stand and each power byte.
std::int64_t write_listing(const NextBytes& next, const checks::Setup& setup, const Window& window,
                           const Write& write);

// A value change dump of the step, direction, FIRE and duty signals, for a waveform viewer.
std::int64_t write_vcd(const NextBytes& next, const checks::Setup& setup, const Window& window,
                       const Write& write);

}  // namespace gfpulse::views
