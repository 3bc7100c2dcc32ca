#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sink/pulse/time.hpp"

namespace gfpulse::drill {

// The bench's stand-in for the cooling service, without I/O: it hears reports and publishes verdicts.
class CoolingEngine {
 public:
  // The members of the verdict's JSON object, other than `ts_mono` and `armed`.
  static constexpr std::string_view healthy =
      R"("fire_ok":true,"verdict":"OK","hold":false,"resume_ok":true,"reason":"")";

  // Publishes these from now on, or nothing.
  void set_verdict(std::optional<std::string> members);

  // Returns how long the answer takes.
  std::optional<Duration> hear(Instant now, std::string_view query);

  Instant next_deadline() const;
  // The text of the verdict file, if it is time for a new one.
  std::optional<std::string> publish(Instant now);

  // Nothing means never. The first is not zero, so that the grant is on file before the answer arrives.
  std::optional<Duration> answer_delay = std::chrono::milliseconds(1);
  std::optional<Duration> grant_delay = Duration{};  // From a report's arrival to `"armed":true`.

 private:
  std::optional<std::string> members_{healthy};
  Instant next_publication_{};
  bool asked_ = false;
  Instant grant_at_ = never;
  bool granted_ = false;
};

}  // namespace gfpulse::drill
