#include "controller/interface/variables.hpp"

#include <fmt/core.h>

#include <utility>

#include "controller/text/text.hpp"

namespace gfpulse::controller {

Variables::Text Variables::text(std::string_view name) const {
  const auto found = environment_.find(name);
  return found == environment_.end() || found->second.empty() ? Text() : found->second;
}

Variables::Text Variables::with_default(std::string_view name, const char* machine_default) const {
  return on_machine() ? text(name).value_or(machine_default) : text(name);
}

Variables::Text Variables::for_tests(std::string_view name, Text machine_value) const {
  return on_machine() ? std::move(machine_value) : text(name);
}

std::optional<int> Variables::count(std::string_view name, int lowest, int highest) {
  const Text given = text(name);
  const std::optional<int> value = given ? text::to_count(*given) : std::nullopt;
  if (given && (!value || *value < lowest || *value > highest)) {
    warnings.push_back(fmt::format("{}={:?} is ignored: it must be a whole number from {} to {}", name,
                                   *given, lowest, highest));
    return std::nullopt;
  }
  return value;
}

std::optional<int> Variables::count_for_tests(std::string_view name, int lowest, int highest) {
  return on_machine() ? std::nullopt : count(name, lowest, highest);
}

Timing read_timing(Variables& variables, TickRate configured) {
  using std::chrono::milliseconds;
  constexpr int highest_tick_hertz = 165000;  // The device takes about 6 microseconds for a byte.
  constexpr Ticks deepest_queue = 65536;

  Timing timing{.controller = {.tick_rate = configured}};
  Options& options = timing.controller;
  if (const auto hertz = variables.count("GFSINK_RATE", 1000, highest_tick_hertz)) {
    options.tick_rate = {*hertz};
  }
  const auto deepest = std::chrono::floor<milliseconds>(options.tick_rate.time_of(deepest_queue));
  if (const auto depth = variables.count("GFSINK_DEPTH_MS", 20, static_cast<int>(deepest.count()))) {
    timing.depth = milliseconds(*depth);
  }
  if (const auto lead = variables.count("GFSINK_LEAD_MS", 2, 10)) {
    options.lead = milliseconds(*lead);
  }
  if (const auto stall = variables.count_for_tests("GFSINK_STALL_MS", 0, Variables::any_count)) {
    options.producer_stall = milliseconds(*stall);
  }
  if (const auto stall = variables.count_for_tests("GFSINK_WRITE_STALL_MS", 0, Variables::any_count)) {
    timing.write_stall = milliseconds(*stall);
  }
  if (const auto wait = variables.count_for_tests("GFMCODE_WAIT_S", 1, 3600)) {
    options.package_code_timeout = std::chrono::seconds(*wait);
  }
  return timing;
}

}  // namespace gfpulse::controller
