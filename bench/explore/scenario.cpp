// A scenario as the text of a drill.
#include "bench/explore/scenario.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace gfpulse::explore {
namespace {

// A line that begins so may leave a fault standing, and these lines end it.
struct Cure {
  std::string_view trouble;
  std::string_view lines;
};

constexpr auto cures = std::to_array<Cure>({
    {"device ", "device mend\n"},
    {"verdict ", "verdict ok\n"},
    {"cooling answers", "cooling answers after 1ms\n"},
    {"cooling grants", "cooling grants after 0s\n"},
    {"open lid", "close lid\n"},
    {"open interlock", "close interlock\n"},
    {"hold button", "release button\n"},
    {"device cnc/laser_latch", "wait 1s\n"},  // A latch that would not lock is tried once a second.
    {"device write", "wait 250ms\n"},         // The ring may run dry after the writes work again.
    {"device stray-light", "wait 2s\n"},      // The driver reports light that much later.
    {"freeze", "wait 600ms\n"},
});

bool has_line(std::string_view text, std::string_view beginning) {
  return text.find(fmt::format("\n{}", beginning)) != std::string_view::npos;
}

bool has_any_line(std::string_view text, std::initializer_list<std::string_view> beginnings) {
  return std::ranges::any_of(beginnings, [&](std::string_view each) { return has_line(text, each); });
}

// It is relative, because a home moves the origin, and too short for a staged stall to strike in it.
std::string test_cut(std::string_view text, int microsteps) {
  const int steps = 20 * microsteps;  // 3 mm.
  std::string lines = fmt::format("section {}\nsend G91 M3 S1000 / G1 X3 F3000 / M2\n", recovery_section);
  if (has_line(text, "requires switches")) {
    lines += "expect message \"press the button to start\"\nwait 50ms\nhold button\n";
  }
  lines += "expect message \"laser armed\" then message \"laser disarmed\"\nwait rest\n";
  lines += fmt::format("expect net X steps are {}\nexpect fire ticks are at least {}\n", steps, 10 * steps);
  lines += "expect device is locked\n";
  if (!has_any_line(text, {"config homing_mode", "device cnc/position"})) {
    lines += "expect position as shipped\n";
  }
  return lines;
}

std::string recovery_after(std::string_view text, int microsteps) {
  std::string lines;
  for (const Cure& cure : cures) {
    lines += has_line(text, cure.trouble) ? cure.lines : "";
  }
  lines += has_line(text, "port release") ? "realtime reset\nrun $ME / $X\n" : "realtime reset\nrun $X\n";
  // What befell an idle device, or is left in its ring, comes to light when the next run is to start, and a
  // stall when it ends.
  if (has_any_line(text, {"device driver-fault", "device foreign-", "device seek", "set GFSINK_STALL",
                          "set GFSINK_WRITE_STALL"})) {
    lines += "wait 500ms\nrun G91 G0 X0.3\nrealtime reset\nrun $X\n";
  }
  return lines + test_cut(text, microsteps);
}

}  // namespace

std::string drill_text(const Scenario& scenario, std::string_view id, std::string_view purpose) {
  std::string body;
  for (const auto* part : {&scenario.settings, &scenario.actions}) {
    for (const std::string& lines : *part) {
      body.append("\n").append(lines);
    }
  }
  const bool has_switches = has_any_line(body, {"hold button", "release button", "open ", "close "});
  std::string text = fmt::format(
      "drill {}\npurpose {}\n{}requires model\nallow errors\nallow alarms\nconfig xy_microsteps = {}{}\n", id,
      purpose, has_switches ? "requires switches\n" : "", scenario.microsteps, body);
  return text + (scenario.recovers ? recovery_after(text, scenario.microsteps) : "wait 1s\nexpect running\n");
}

std::string drill_text(std::uint64_t seed) {
  return drill_text(scenario_of(seed), fmt::format("seed.{}", seed),
                    "A random scenario, after which the machine cuts again.");
}

}  // namespace gfpulse::explore
