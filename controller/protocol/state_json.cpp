#include "controller/protocol/state_json.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>
#include <vector>

#include "controller/protocol/replies.hpp"

// Written with fmt, because the numbers have fixed formats. The strings are all our own, in plain ASCII.
namespace gfpulse::protocol {
namespace {

std::string wait_json(const PortState::Wait& wait) {
  const gcode::PackageCode& code = wait.code;
  std::vector<std::string> words;
  for (const auto& [letter, value] : {std::pair{'P', code.p}, {'Q', code.q}, {'R', code.r}}) {
    if (value) {
      words.push_back(fmt::format(R"("{}":{:.6g})", letter, *value));
    }
  }
  return fmt::format(R"({{"seq":{},"code":{},"words":{{{}}}}})", wait.sequence, code.code,
                     fmt::join(words, ","));
}

}  // namespace

std::string port_state_line(const PortState& state) {
  // The supervisor expects the lens's bit, 4, whether or not the lens is referenced.
  const int homed = 4 + (state.homed_x ? 1 : 0) + (state.homed_y ? 2 : 0);
  return fmt::format(R"({{"state":"{}","sender":{},"port_jog":{},"released":{},"mpos":[{}],"homed":{},)"
                     R"("envelope_open":{},"mcode":{},"sender_out":{},"tray":"{}"}})"
                     "\n",
                     name(state.state), state.sender, state.port_jog, state.released,
                     coordinates(state.position), homed, state.envelope_open,
                     state.wait ? wait_json(*state.wait) : "null", state.sender_out,
                     state.tray_out ? "out" : "in");
}

std::string state_report_line(const StateReport& report, Instant now) {
  const Duration connected_for = report.connected ? now - report.connected_at : Duration{};
  const std::string sender = fmt::format(
      R"({{"connected":{},"generation":{},"for_s":{},"peer":{:?}}})", report.connected, report.generation,
      std::chrono::floor<std::chrono::seconds>(connected_for).count(), report.peer);
  const std::string laser = fmt::format(
      R"({{"armed":{},"arming":{},"model":"{}","floor_pct":{:g},"curve":{:?},"gamma":{:.2f}}})", report.armed,
      report.arming, config::name(report.model), report.floor_percent, report.curve, report.gamma);
  return fmt::format(R"({{"ts_mono":{:.3f},"state":"{}","alarm":{},"sender":{},"laser":{},"modals":{:?},)"
                     R"("overrides":{{"feed":{},"rapid":{}}},"driver":"{}"}})"
                     "\n",
                     to_seconds(now.time_since_epoch()), name(report.state), number(report.alarm), sender,
                     laser, report.modals, report.overrides.feed, report.overrides.rapid, GFPULSE_VERSION);
}

}  // namespace gfpulse::protocol
