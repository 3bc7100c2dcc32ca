#include "sink/board/switch_device.hpp"

#include <fcntl.h>
#include <linux/input.h>
#include <sys/ioctl.h>

#include <array>
#include <string_view>

#include "sink/switch_bits.hpp"

namespace gfpulse::sink {
namespace {

// The switches that the queued events have cleared, and those that they have set, however briefly.
struct Changes {
  unsigned cleared = 0;
  unsigned set = 0;
};

Changes take_queued_changes(int device) {
  Changes changes;
  input_event event{};
  while (::read(device, &event, sizeof event) > 0) {
    if (event.type == EV_SW && event.code <= SW_MAX) {
      (event.value == 0 ? changes.cleared : changes.set) |= 1U << event.code;
    }
  }
  return changes;
}

}  // namespace

std::optional<SwitchDevice> SwitchDevice::open(const std::string& path) {
  Descriptor device(path, O_RDONLY | O_NONBLOCK);
  std::array<char, 32> name{};
  if (::ioctl(device.get(), EVIOCGNAME(name.size() - 1), name.data()) < 0 ||
      std::string_view(name.data()) != "switches") {
    return std::nullopt;
  }
  return SwitchDevice(std::move(device));
}

std::optional<std::uint16_t> SwitchDevice::read() const {
  // First, because asking for the state empties the queue.
  const Changes changes = take_queued_changes(device_.get());
  std::array<std::uint8_t, 2> bytes{};
  if (::ioctl(device_.get(), EVIOCGSW(bytes.size()), bytes.data()) < 0) {
    return std::nullopt;
  }
  const unsigned bits = bytes[0] | unsigned{bytes[1]} << 8U;
  return static_cast<std::uint16_t>((bits & ~(changes.cleared & lid_closed_bit)) |
                                    (changes.set & interlock_open_bit));
}

}  // namespace gfpulse::sink
