#pragma once

#include <cstddef>
#include <cstdint>

#include "sink/pulse/byte.hpp"
#include "sink/pulse/time.hpp"

namespace gfpulse::checks {

// What a factory .puls file says of itself.
struct FactoryHeader {
  static constexpr std::size_t most_bytes = 65536;

  std::int64_t bytes;
  std::int64_t tags;
  TickRate tick_rate;
  int microsteps;
};

bool is_factory_file(pulse::Bytes start);

// `start` is the whole file or at least its first `most_bytes`. Throws std::invalid_argument.
FactoryHeader parse_factory_header(pulse::Bytes start);

}  // namespace gfpulse::checks
