#pragma once

#include <optional>

#include "sink/sink.hpp"

namespace gfpulse::feeder {

// The step currents. A write can take milliseconds, so only changes are written.
class Currents {
 public:
  Currents(sink::Sink& sink, bool released) : sink_(sink), released_(released) {}

  sink::Error drive() { return apply(true); }
  sink::Error hold() { return apply(false); }
  // Released, X and Y get no current whatever else is asked.
  sink::Error set_released(bool released);
  // Someone else may have written them.
  void forget();

  [[nodiscard]] bool driving() const { return lens_driven_ == true && gantry_ == wanted(true); }

 private:
  struct Pair {
    int x;
    int y;

    bool operator==(const Pair&) const = default;
  };

  [[nodiscard]] Pair wanted(bool moving) const;
  sink::Error apply(bool moving);

  sink::Sink& sink_;
  bool released_;
  // As last written. Empty while that is not known.
  std::optional<Pair> gantry_;
  std::optional<bool> lens_driven_;
};

}  // namespace gfpulse::feeder
