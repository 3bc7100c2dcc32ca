#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "sink/board/descriptor.hpp"

namespace gfpulse::sink {

// The lid, the button and the interlock, as an input device. It is never grabbed: the supervisor reads it
// too.
class SwitchDevice {
 public:
  // Empty unless the path opens and the device there is named "switches".
  [[nodiscard]] static std::optional<SwitchDevice> open(const std::string& path = "/dev/input/event0");

  // Bit n is switch code n: 2 the button is down, 3 the lid is closed, 5 the interlock is open. Empty if the
  // read fails, which proves nothing about any of them.
  //
  // A lid or interlock that was open at any time since the last read shows as open: however brief, that has
  // darkened the laser in hardware.
  [[nodiscard]] std::optional<std::uint16_t> read() const;

 private:
  explicit SwitchDevice(Descriptor device) : device_(std::move(device)) {}

  Descriptor device_;
};

}  // namespace gfpulse::sink
