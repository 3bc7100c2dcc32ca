#include "bench/drill/variables.hpp"

#include "controller/text/text.hpp"

namespace gfpulse::drill {

bool is_unset(const Variables& variables, std::string_view name) {
  const auto found = variables.find(name);
  return found != variables.end() && found->second.empty();
}

sim::Launch launch_for(const Variables& variables) {
  const auto number = [&](std::string_view name, double low, double high) {
    const auto found = variables.find(name);
    const auto value = found != variables.end() ? text::to_number(found->second) : std::nullopt;
    return value && *value >= low && *value <= high ? value : std::nullopt;
  };
  const auto set = [&](Duration& duration, std::string_view name, double low, double high) {
    if (const auto value = number(name, low, high)) {
      duration = from_seconds(name.ends_with("_MS") ? *value / 1000 : *value);
    }
  };

  sim::Launch launch{.options = {.has_verdict = !is_unset(variables, "GF_VERDICT_FILE"),
                                 .posts_cooling = true,
                                 .reports_state = true},
                     .stride = std::chrono::milliseconds(10)};
  set(launch.options.producer_stall, "GFSINK_STALL_MS", 0, 60'000);
  set(launch.write_stall, "GFSINK_WRITE_STALL_MS", 0, 60'000);
  set(launch.options.lead, "GFSINK_LEAD_MS", 2, 10);
  set(launch.depth, "GFSINK_DEPTH_MS", 20, 580);
  set(launch.options.package_code_timeout, "GFMCODE_WAIT_S", 0, 3600);
  if (const auto hertz = number("GFSINK_RATE", 1000, 165'000)) {
    launch.tick_rate = TickRate{static_cast<std::int64_t>(*hertz)};
  }
  return launch;
}

}  // namespace gfpulse::drill
