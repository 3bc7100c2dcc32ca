#include "sink/board/switch_device.hpp"

#include <fcntl.h>
#include <linux/input.h>
#include <sys/ioctl.h>

#include <array>
#include <bitset>
#include <string_view>

namespace gfpulse::sink {
namespace {

constexpr unsigned lid_closed_code = 3;
constexpr unsigned interlock_open_code = 5;

struct Openings {
  bool lid = false;
  bool interlock = false;
};

Openings take_queued_openings(int device) {
  Openings openings;
  input_event event{};
  while (::read(device, &event, sizeof event) > 0) {
    if (event.type == EV_SW) {
      openings.lid = openings.lid || (event.code == lid_closed_code && event.value == 0);
      openings.interlock = openings.interlock || (event.code == interlock_open_code && event.value != 0);
    }
  }
  return openings;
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
  const Openings openings = take_queued_openings(device_.get());
  std::array<std::uint8_t, 2> bytes{};
  if (::ioctl(device_.get(), EVIOCGSW(bytes.size()), bytes.data()) < 0) {
    return std::nullopt;
  }
  std::bitset<16> bits(bytes[0] | unsigned{bytes[1]} << 8U);
  bits[lid_closed_code] = bits[lid_closed_code] && !openings.lid;
  bits[interlock_open_code] = bits[interlock_open_code] || openings.interlock;
  return static_cast<std::uint16_t>(bits.to_ulong());
}

}  // namespace gfpulse::sink
