#include "bench/drill/session/recorder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "sink/pulse/tally.hpp"

namespace gfpulse::drill {

void Recorder::on_start(const checks::Setup& setup, const checks::Timeline& timeline) {
  journal.begin_life(setup, timeline);
  follower.on_start();
  sender.on_start();
  stuck_write_.reset();
}

void Recorder::on_port_dropped() {
  journal.note(Channel::connection, "port closed");
  port.on_closed();
}

void Recorder::on_log(const controller::Log& log) {
  journal.note(Channel::log, log.text);
  if (!sender.connected() && journal.target().simulated()) {
    follower.overhear(log);
  }
}

void Recorder::on_exit(int status) {
  journal.end_life(status);
  sender.on_exit();
  port.on_closed();
}

void Recorder::on_standing(const controller::Standing& standing) {
  journal.life().standings.push_back(standing);
}

void Recorder::on_written(pulse::Bytes bytes) {
  const std::optional<std::ptrdiff_t> begun = std::exchange(stuck_write_, std::nullopt);
  if (pulse::tally(bytes).fire_ticks > 0) {
    journal.note(Kind::fire_written);
    if (std::vector<checks::Moment>& moments = journal.life().timeline.moments; begun) {
      std::rotate(moments.begin() + *begun, moments.end() - 1, moments.end());
    }
  }
}

// The feeder's gate is behind such a write, so it counts from when it began.
void Recorder::on_write_stuck() { stuck_write_ = std::ssize(journal.life().timeline.moments); }

void Recorder::on_bytes(pulse::Bytes bytes) {
  if (journal.target().model() != nullptr && !run_has_played_power_or_fire_) {
    const auto first = std::ranges::find_if(
        bytes, [](pulse::Byte byte) { return pulse::is_power(byte) || pulse::fires(byte); });
    if (first != bytes.end()) {
      journal.note(pulse::is_power(*first) ? Kind::power_played : Kind::fire_played);
      run_has_played_power_or_fire_ = true;
    }
  }
  std::vector<pulse::Byte>& stream = journal.life().stream;
  stream.insert(stream.end(), bytes.begin(), bytes.end());
}

void Recorder::on_run_began() {
  journal.note(Channel::device, "run began");
  journal.note(Kind::run_began);
  run_has_played_power_or_fire_ = false;
  alarms_before_run_ = follower.alarms();
}

void Recorder::on_run_ended(sink::RunEnd how) {
  constexpr std::array<std::string_view, 5> names{"run ended", "underrun", "stopped", "halted", "fault"};
  journal.note(Channel::device, names.at(static_cast<std::size_t>(how)));
  if (const std::int64_t leftovers = journal.target().model()->facts().leftovers_replayed;
      std::exchange(leftovers_seen_, leftovers) != leftovers) {
    journal.note(Kind::leftover_played);
  }
  // An underrun has to be reported, unless no one listens or an alarm has given the run up already.
  if (how == sink::RunEnd::underrun && sender.connected() && follower.alarms() == alarms_before_run_) {
    journal.note(Kind::underrun);
  }
  if (how != sink::RunEnd::end_of_data) {
    journal.note(Kind::stopped);
    Life& life = journal.life();
    life.commands.darken(life.offset() - 1);  // The driver's dark tick may cut a pulse short.
  }
}

void Recorder::on_latch(std::string_view word) {
  journal.note(Channel::latch, word);
  if (word == "lock" || word == "unlock" || word == "unlock-skipped") {
    journal.note(word == "lock" ? Kind::lock : Kind::unlock);
  }
}

std::optional<Duration> Recorder::on_cooling_report(std::string_view query) {
  journal.note(Channel::report, query);
  return cooling.hear(journal.target().now(), query);
}

void Recorder::on_homing_started(const controller::StartHoming& homing, std::string_view secret) {
  journal.note(Channel::homing,
               fmt::format("started, park {}, share {:.0f}{}{}", homing.park_half_steps,
                           to_seconds(homing.share), secret.empty() ? "" : ", secret ", secret));
}

}  // namespace gfpulse::drill
