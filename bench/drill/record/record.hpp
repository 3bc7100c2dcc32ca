#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "bench/drill/language/event.hpp"
#include "bench/drill/record/commands.hpp"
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
  std::optional<int> exit_status;
  bool answered = false;   // It has sent a status report.
  bool signalled = false;  // The bench has asked it to end.
  bool killed = false;     // Then its dump ends wherever it was.

  std::int64_t offset() const { return std::ssize(stream); }

  // The bytes from one offset up to another that is not lower.
  pulse::Bytes part(std::int64_t from, std::int64_t to) const {
    return pulse::Bytes(stream).first(static_cast<std::size_t>(to)).subspan(static_cast<std::size_t>(from));
  }
};

// All that was seen in a drill.
struct Record {
  std::vector<Event> events;
  std::deque<Life> lives;
  bool sees_stream = false;

  bool running() const { return !lives.empty() && !lives.back().exit_status; }

  std::int64_t stream_bytes() const {
    std::int64_t bytes = 0;
    for (const Life& life : lives) {
      bytes += life.offset();
    }
    return bytes;
  }
};

}  // namespace gfpulse::drill
