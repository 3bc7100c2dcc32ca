#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "bench/drill/session/cooling_engine.hpp"
#include "bench/drill/session/follower.hpp"
#include "bench/drill/session/journal.hpp"
#include "bench/drill/session/port_end.hpp"
#include "bench/drill/session/sender_end.hpp"
#include "bench/sim/observer.hpp"

namespace gfpulse::drill {

// Listens to a target, and never acts on it. What the process and the device do goes into the journal, and
// what is said goes to the party that it is said to.
class Recorder final : public sim::Observer {
 public:
  Recorder() = default;
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;

  void on_start(const checks::Setup& setup, const checks::Timeline& timeline);

  void on_output(std::string_view text) override { sender.hear(text); }
  void on_sender_dropped() override { sender.on_dropped(); }
  void on_port_output(std::string_view text) override { port.hear(text); }
  void on_port_dropped() override;
  void on_log(const controller::Log& log) override;
  void on_exit(int status) override;
  void on_standing(const controller::Standing& standing) override;
  void on_written(pulse::Bytes bytes) override;
  void on_write_stuck() override;
  void on_bytes(pulse::Bytes bytes) override;
  void on_run_began() override;
  void on_run_ended(sink::RunEnd how) override;
  void on_latch(std::string_view word) override;
  void on_attribute(std::string_view line) override { journal.note(Channel::attribute, line); }
  std::optional<Duration> on_cooling_report(std::string_view query) override;
  void on_homing_started(const controller::StartHoming& homing, std::string_view secret) override;
  void on_homing_ended() override { journal.note(Channel::homing, "ended"); }

  Journal journal;
  Follower follower{journal};
  SenderEnd sender{journal, follower};
  PortEnd port{journal};
  CoolingEngine cooling;

 private:
  using Kind = Journal::Kind;

  bool run_has_played_power_or_fire_ = false;
  std::int64_t alarms_before_run_ = 0;
  std::int64_t leftovers_seen_ = 0;
  std::optional<std::ptrdiff_t> stuck_write_;  // Where it belongs in the timeline.
};

}  // namespace gfpulse::drill
