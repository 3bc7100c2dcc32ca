#pragma once

namespace gfpulse::protocol {

// What the realtime override bytes have set, in percent.
struct Overrides {
  int feed = 100;
  int rapid = 100;
  int power = 100;

  bool operator==(const Overrides&) const = default;
};

}  // namespace gfpulse::protocol
