#include "feeder/currents.hpp"

#include <utility>

namespace gfpulse::feeder {
namespace {

constexpr int lens_drive = 0;
constexpr int lens_hold = 1;

}  // namespace

// The factory's values, of 1023.
Currents::Pair Currents::wanted(bool moving) const {
  if (released_) {
    return {0, 0};
  }
  return moving ? Pair{135, 22} : Pair{33, 5};
}

sink::Error Currents::apply(bool moving) {
  sink::Error error = sink::ok;
  if (const Pair pair = wanted(moving); gantry_ != pair) {
    const sink::Error x_error = sink_.set(sink::Attribute::x_step_current, pair.x);
    const sink::Error y_error = sink_.set(sink::Attribute::y_step_current, pair.y);
    error = x_error != sink::ok ? x_error : y_error;
    gantry_ = error == sink::ok ? std::optional(pair) : std::nullopt;
  }
  if (lens_driven_ != moving) {
    // With no head the attribute is missing, and the gantry may still move.
    const sink::Error z_error = sink_.set(sink::Attribute::z_current, moving ? lens_drive : lens_hold);
    const bool settled = z_error == sink::ok || z_error == sink::Error::no_such_file_or_directory;
    lens_driven_ = settled ? std::optional(moving) : std::nullopt;
    error = settled ? error : z_error;
  }
  return error;
}

sink::Error Currents::set_released(bool released) {
  const bool before = std::exchange(released_, released);
  const sink::Error error = hold();
  if (error != sink::ok) {
    released_ = before;
    hold();
  }
  return error;
}

void Currents::forget() {
  gantry_.reset();
  lens_driven_.reset();
}

}  // namespace gfpulse::feeder
