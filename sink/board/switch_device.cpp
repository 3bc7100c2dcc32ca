#include "sink/board/switch_device.hpp"

#include <fcntl.h>
#include <linux/input.h>
#include <sys/ioctl.h>

#include <array>
#include <string_view>

namespace gfpulse::sink {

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
  std::array<std::uint8_t, 2> bits{};
  if (::ioctl(device_.get(), EVIOCGSW(bits.size()), bits.data()) < 0) {
    return std::nullopt;
  }
  return static_cast<std::uint16_t>(bits[0] | bits[1] << 8);
}

}  // namespace gfpulse::sink
