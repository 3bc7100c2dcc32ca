#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "checks/result.hpp"
#include "sink/pulse/byte.hpp"

namespace gfpulse::checks {

// Two small streams that show that a rule can speak: it accepts one and rejects the other.
struct Witness {
  std::string_view config;  // In forgefirm.conf syntax.
  std::string_view job;     // Empty for a rule that reads the stream alone.
  std::vector<pulse::Byte> passes;
  std::vector<pulse::Byte> fails;
  std::optional<std::int64_t> fails_at;  // The byte offset of the first finding, if it has a place.
  std::string_view failing_job;          // If the fault lies in the job, `fails` is judged against this one.
};

struct Rule {
  std::string_view id;  // Stable: it names the report's test case.
  std::string_view reason;
  Witness (*witness)();

  // The rule's case. Its name is the id, and its section is the id up to the first dot.
  Case judged(Findings findings) const;  // Passes if there are none.
  Case skipped(std::string why) const;   // The rule does not apply, or there is nothing of what it speaks of.
  Case errored(std::string type, std::string why) const;
};

}  // namespace gfpulse::checks
