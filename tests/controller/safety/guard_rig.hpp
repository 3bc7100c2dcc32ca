#pragma once

#include <fmt/core.h>

#include <set>
#include <string>
#include <vector>

#include "controller/safety/guard.hpp"

namespace gfpulse::safety {

using namespace std::chrono_literals;

// A guard with a host and a feeder that answer at once, unless a test holds an answer back. Nothing is
// rendered, so a job that was started stays in Run, and a hold is complete at once.
class GuardRig {
 public:
  static constexpr std::string_view healthy = R"("fire_ok":true,"hold":false,"resume_ok":true)";

  explicit GuardRig(const controller::Options& options = {.has_switches = true, .has_verdict = true})
      : cycle(options, {}, 16, queue, outbox), guard(now, options, outbox, files, chores, settings, cycle) {
    outbox.set_sender_present(true);
    pass(10ms);
  }

  void pass(Duration duration) {
    for (const Instant until = now + duration; now < until; now += 10ms) {
      do {
        guard.supervise(now);
      } while (serve());
    }
  }

  void press() {
    switches = "12";
    pass(150ms);
    switches = "8";
    pass(150ms);
  }

  void want_fire() {
    guard.want_fire(now);
    pass(100ms);
  }

  void arm() {
    want_fire();
    press();
    guard.set_laser(now, gcode::Laser::constant);
  }

  void start(gcode::Travel::Kind kind = gcode::Travel::Kind::cut) {
    cycle.plan({{10, 0, 0}, {.kind = kind, .feed_mm_min = 600}});
  }

  void publish(std::string_view members) {
    verdict = members;
    pass(600ms);
  }

  [[nodiscard]] bool said(std::string_view words) const { return text.find(words) != std::string::npos; }
  [[nodiscard]] bool in(Phase phase) const { return guard.phase() == phase; }
  [[nodiscard]] bool in(motion::State state) const { return cycle.state() == state; }

  Instant now{1000s};
  feeder::TickQueue queue;
  link::Outbox outbox;
  link::Files files{outbox, {}, false};
  link::Chores chores{outbox};
  settings::Settings settings{config::Mechanics{}.microsteps, config::Mechanics{}.tick_rate};
  motion::Cycle cycle;
  Guard guard;

  std::string switches = "8";
  std::string verdict{healthy};
  std::string configuration;
  std::set<link::File> stuck;  // Reads of these wait until they are taken out again.
  bool answers_posts = true;
  bool answers_unlocks = true;

  std::vector<controller::ReadFile> waiting_reads;
  std::int64_t posts = 0;
  std::int64_t last_unlock = 0;
  std::string text;

  void answer(const controller::ReadFile& request) {
    controller::FileRead read{request.file, request.serial, configuration};
    if (request.file == link::File::switches) {
      read.text = switches;
    } else if (request.file == link::File::verdict) {
      read.text = fmt::format(R"({{"ts_mono":{},"armed":true,{}}})", to_seconds(now.time_since_epoch() - 1ms),
                              verdict);
    }
    files.on_read(read);
    guard.on_read(now, read);
  }

 private:
  bool serve() {
    bool served = false;
    for (const controller::ReadFile& request : std::exchange(waiting_reads, {})) {
      take(request);
    }
    while (const auto effect = outbox.next()) {
      served = true;
      std::visit([this](const auto& each) { take(each); }, *effect);
    }
    return served;
  }

  void take(const controller::ReadFile& request) {
    if (stuck.contains(request.file)) {
      waiting_reads.push_back(request);
    } else {
      answer(request);
    }
  }

  void take(const controller::PostCooling& post) {
    posts = post.serial;
    if (answers_posts) {
      guard.on_cooling_answer(now, post.serial);
    }
  }

  void take(const feeder::Command& command) {
    if (const auto* chore = std::get_if<feeder::Chore>(&command)) {
      chores.on_done({*chore, true});
    } else if (const auto* unlock = std::get_if<feeder::Unlock>(&command)) {
      last_unlock = unlock->generation;
      if (answers_unlocks) {
        guard.on_unlocked({last_unlock, true});
      }
    }
  }

  void take(const controller::Send& send) { text += send.text; }
  void take(const auto& /*other effect*/) {}
};

}  // namespace gfpulse::safety
