#include "bench/drill/targets/variables.hpp"

#include <limits>

#include "controller/text/text.hpp"

namespace gfpulse::drill {
namespace {

constexpr int any_count = std::numeric_limits<int>::max();
constexpr Ticks deepest_queue = 65536;

std::optional<int> count_in(const Variables& variables, std::string_view name, int lowest, int highest) {
  const auto found = variables.find(name);
  const auto value = found != variables.end() ? text::to_count(found->second) : std::nullopt;
  return value && *value >= lowest && *value <= highest ? value : std::nullopt;
}

}  // namespace

bool is_unset(const Variables& variables, std::string_view name) {
  const auto found = variables.find(name);
  return found != variables.end() && found->second.empty();
}

std::optional<TickRate> tick_rate_in(const Variables& variables) {
  const auto hertz = count_in(variables, "GFSINK_RATE", 1000, 165'000);
  return hertz ? std::optional(TickRate{*hertz}) : std::nullopt;
}

sim::Launch launch_for(const Variables& variables, TickRate configured) {
  using std::chrono::milliseconds;
  const auto set = [&](Duration& duration, std::string_view name, int lowest, int highest) {
    if (const auto count = count_in(variables, name, lowest, highest)) {
      duration = *count * Duration(name.ends_with("_MS") ? milliseconds(1) : milliseconds(1000));
    }
  };
  sim::Launch launch{.options = {.has_verdict = !is_unset(variables, "GF_VERDICT_FILE"),
                                 .posts_cooling = true,
                                 .reports_state = true},
                     .tick_rate = tick_rate_in(variables),
                     .stride = milliseconds(10)};
  const auto deepest = launch.tick_rate.value_or(configured).time_of(deepest_queue) / milliseconds(1);
  set(launch.depth, "GFSINK_DEPTH_MS", 20, static_cast<int>(deepest));
  set(launch.options.lead, "GFSINK_LEAD_MS", 2, 10);
  set(launch.options.producer_stall, "GFSINK_STALL_MS", 0, any_count);
  set(launch.write_stall, "GFSINK_WRITE_STALL_MS", 0, any_count);
  set(launch.options.package_code_timeout, "GFMCODE_WAIT_S", 1, 3600);
  return launch;
}

}  // namespace gfpulse::drill
