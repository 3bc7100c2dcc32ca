#pragma once

#include <deque>
#include <string>
#include <vector>

#include "bench/drill/commands.hpp"
#include "bench/drill/event.hpp"
#include "checks/setup.hpp"
#include "checks/timeline/timeline.hpp"
#include "controller/standing.hpp"
#include "sink/pulse/byte.hpp"

namespace gfpulse::drill {

// One controller process, from its start to its end.
struct Life {
  checks::Setup setup;  // Without the job.
  std::vector<pulse::Byte> stream;
  checks::Timeline timeline;
  Commands commands;
  std::vector<controller::Standing> standings;  // In virtual time only.
  bool killed = false;                          // Then its dump ends wherever it was.

  std::int64_t offset() const { return std::ssize(stream); }
};

// All that was seen in a drill.
struct Record {
  std::vector<Event> events;
  std::deque<Life> lives;

  std::int64_t stream_bytes() const {
    std::int64_t bytes = 0;
    for (const Life& life : lives) {
      bytes += life.offset();
    }
    return bytes;
  }
};

}  // namespace gfpulse::drill
