#include "bench/speed/scalar_scan.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "controller/host/posix/files.hpp"
#include "sink/pulse/byte.hpp"

namespace gfpulse::speed {

std::string scalar_scan(const std::filesystem::path& dump) {
  Steps net{};
  std::int64_t power_pairs = 0;
  std::int64_t lit_run = 0;
  std::int64_t longest_lit_run = 0;
  bool after_power = false;

  const posix::Descriptor file = posix::open_file(dump, O_RDONLY);
  std::vector<pulse::Byte> buffer(std::size_t{128} << 10);
  while (const auto count = posix::checked(read(file.get(), buffer.data(), buffer.size()), dump)) {
    for (const pulse::Byte byte : std::span(buffer).first(static_cast<std::size_t>(count))) {
      power_pairs += after_power && pulse::is_power(byte) ? 1 : 0;
      after_power = pulse::is_power(byte);
      if (after_power) {
        continue;
      }
      for (const Axis axis : all_axes) {
        net[axis] += pulse::motion_of(byte, axis);
      }
      lit_run = pulse::fires(byte) && !pulse::steps(byte) ? lit_run + 1 : 0;
      longest_lit_run = std::max(longest_lit_run, lit_run);
    }
  }
  return fmt::format("net steps {}; adjacent power pairs {}; longest lit stepless run {}\n",
                     fmt::join(net, ", "), power_pairs, longest_lit_run);
}

}  // namespace gfpulse::speed
