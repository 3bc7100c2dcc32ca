#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "sink/pulse/byte.hpp"

namespace gfpulse::checks {

// Two small streams that show that a rule can speak: it accepts one and rejects the other.
struct Witness {
  std::string_view config;  // In forgefirm.conf syntax.
  std::string_view job;     // Empty for a rule that reads the stream alone.
  std::vector<pulse::Byte> passes;
  std::vector<pulse::Byte> fails;
  std::int64_t fails_at;  // The byte offset of the first finding.
};

struct Rule {
  std::string_view id;  // Stable: it names the report's test case.
  std::string_view reason;
  Witness (*witness)();
};

}  // namespace gfpulse::checks
