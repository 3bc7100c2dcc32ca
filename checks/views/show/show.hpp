#pragma once

#include <functional>
#include <string_view>

#include "checks/setup.hpp"
#include "checks/views/show/playhead.hpp"

// A stream written out as it is read, in constant memory. Each function returns the number of bytes that lay
// in the window, and writes nothing if there were none.
namespace gfpulse::views {

using Write = std::function<void(std::string_view)>;

// A table for a person: a row for each straight move, lit or dark, each stand and each power byte.
std::int64_t write_listing(const NextBytes& next, const checks::Setup& setup, const Window& window,
                           const Write& write);

// A value change dump of the step, direction, FIRE and duty signals, for a waveform viewer.
std::int64_t write_vcd(const NextBytes& next, const checks::Setup& setup, const Window& window,
                       const Write& write);

}  // namespace gfpulse::views
