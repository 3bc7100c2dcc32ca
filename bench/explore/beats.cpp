// What can befall a job. Some beats also expect what no rule can see: that the controller answers in time.
#include "bench/explore/beats.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "bench/explore/stanzas.hpp"

namespace gfpulse::explore {
namespace {

std::string sometimes(Dice& dice, int one_in, std::string lines) {
  return dice.one_in(one_in) ? std::move(lines) : "";
}

// The second step follows soon, or is left to chance.
std::string there_and_back(Dice& dice, const std::string& there, std::string_view back) {
  return dice.one_in(5) ? there : fmt::format("{}\n{}\n{}", there, random_wait(dice), back);
}

std::string locks_within(const Stage& stage, std::string_view time) {
  return stage.lock_may_be_late ? "" : fmt::format("\nexpect device is locked within {}", time);
}

std::string hold_beat(Stage& stage) {
  return stage.dice.one_in(3) ? "realtime resume"
                              : there_and_back(stage.dice, "realtime hold", "realtime resume");
}

std::string override_beat(Stage& stage) {
  Dice& dice = stage.dice;
  if (dice.one_in(4)) {
    return fmt::format("override rapid {}", dice.one_of({100, 50, 25}));
  }
  if (dice.one_in(3)) {
    const int times = dice.between(2, 10);
    return fmt::format("type {} times {}", times, dice.one_of({R"(\x91)", R"(\x92)", R"(\x9a)", R"(\x9b)"}));
  }
  const std::array words{dice.one_of({"feed", "power"}), dice.one_of({"100", "+10", "-10", "+1", "-1"})};
  return fmt::format("override {} {}", words[0], words[1]);
}

std::string reset_beat(Stage& stage) { return "realtime reset" + locks_within(stage, "1ms"); }

std::string stop_beat(Stage& stage) { return "realtime stop" + locks_within(stage, "1ms"); }

std::string jog_beat(Stage& stage) {
  const std::string jog = "send $J=" + random_jog(stage.dice);
  return stage.dice.one_in(2) ? jog : there_and_back(stage.dice, jog, "realtime jog-cancel");
}

// Several realtime bytes in one write, which the controller takes in one instant.
std::string burst_beat(Stage& stage) {
  std::string bytes;
  for (int left = stage.dice.between(1, 4); left > 0; --left) {
    bytes += stage.dice.one_of({"!", "!", "~", "~", R"(\x18)", R"(\x19)", R"(\x85)", R"(\x91)", R"(\xa0)"});
  }
  return "type " + bytes;
}

std::string button_beat(Stage& stage) { return there_and_back(stage.dice, "hold button", "release button"); }

std::string enclosure_beat(Stage& stage) {
  const char* part = stage.dice.one_of({"lid", "lid", "interlock"});
  const std::string locks = sometimes(stage.dice, 2, locks_within(stage, "50ms"));
  return there_and_back(stage.dice, fmt::format("open {}{}", part, locks), fmt::format("close {}", part));
}

// The controller reads the verdict twice a second, and a verdict lasts two. Then the queue has to play out.
std::string silent_verdict(Stage& stage) {
  const int section = ++stage.sections;
  return fmt::format("verdict stops\nwait 2300ms\nsection stale-{}\nexpect fire ticks are 0 for 200ms",
                     section);
}

std::string verdict_beat(Stage& stage) {
  Dice& dice = stage.dice;
  std::string step = dice.one_of({"verdict blocks WARM", "verdict blocks WARM", "verdict blocks AIRFLOW",
                                  "verdict stops", R"(verdict says "fire_ok":true,"hold":true)",
                                  R"(verdict says "fire_ok":false,"hold":false)",
                                  R"(verdict says "fire_ok":true,"hold":false,"resume_ok":false)"});
  if (step.ends_with("AIRFLOW")) {
    step += locks_within(stage, "510ms");
  } else if (step.ends_with("stops") && !stage.lock_may_be_late) {
    step = silent_verdict(stage);
  } else {
    step += fmt::format("\nwait {}ms", dice.between(0, step.ends_with("stops") ? 2200 : 600));
  }
  return there_and_back(dice, step, "verdict ok");
}

std::string cooling_beat(Stage& stage) {
  const char* what = stage.dice.one_of({"answers", "grants"});
  const char* when = stage.dice.one_of({"never", "after 1ms", "after 30ms", "after 400ms", "after 2900ms"});
  return fmt::format("cooling {} {}", what, when) + sometimes(stage.dice, 8, "\nwait 3s");
}

std::string sender_beat(Stage& stage) {
  if (stage.dice.one_in(2)) {
    return stage.dice.one_of({"connect", "reconnect"}) + locks_within(stage, "1ms");
  }
  const std::string unheard = stage.has_switches && stage.dice.one_in(3) ? '\n' + button_beat(stage) : "";
  return fmt::format("disconnect{}{}\n{}\nconnect", locks_within(stage, "1ms"), unheard,
                     random_wait(stage.dice));
}

// The feeder gives up at 175 ms, and the device runs dry at 200.
std::string freeze_beat(Stage& stage) {
  Dice& dice = stage.dice;
  return fmt::format("freeze {}ms",
                     dice.one_of({dice.between(1, 150), dice.between(150, 215), dice.between(200, 500)}));
}

std::string mishap_beat(Stage& stage) {
  const std::string mishap = stage.dice.one_of(
      {"driver-fault", "foreign-stop", "foreign-underrun", "foreign-bytes", "no-head", "stray-light"});
  if (stage.supervised && mishap == "driver-fault") {
    return "device mend";  // That fault would be the supervisor's to clear, and the bench plays none.
  }
  return there_and_back(stage.dice, "device " + mishap, "device mend");
}

std::string refusal_beat(Stage& stage) {
  Dice& dice = stage.dice;
  const std::array words{
      dice.one_of({"write", "write", "write", "seek", "cnc/state", "cnc/run", "cnc/stop", "cnc/streaming",
                   "cnc/position", "cnc/laser_latch", "cnc/laser_latch", "cnc/faults", "pic/x_step_current"}),
      dice.one_of({"EIO", "EIO", "EINTR", "EAGAIN", "ENOMEM", "EBUSY", "EPERM"}),
      dice.one_of({"", "", " 2", " 3", " 90", " always"}), dice.one_of({"", "", " after 1", " after 4"})};
  return there_and_back(dice, fmt::format("device {} {}{}{}", words[0], words[1], words[2], words[3]),
                        "device mend");
}

// A process that cannot set its device up ends, as it should, so no call is refused until it has.
std::string process_beat(Stage& stage) {
  return fmt::format("device mend\nsignal {}\nstart{}", stage.dice.one_of({"TERM", "KILL"}),
                     stage.lock_may_be_late ? "\nwait 400ms" : "");
}

std::string home_beat(Stage& /*stage*/) { return "send $H"; }

// Single-block mode outlasts a reset, so it is always turned off again.
std::string mode_beat(Stage& stage) {
  if (stage.dice.one_in(5)) {
    return fmt::format("type \\x89\n{}\ntype \\x89", random_wait(stage.dice));
  }
  return stage.dice.one_of({"send $C", "send $SLP", "send $X", "send $Q", R"(type \x9e)"});
}

std::string port_beat(Stage& stage) {
  if (stage.dice.one_in(2)) {
    return "port jog " + random_jog(stage.dice);
  }
  return stage.dice.one_of({"port cancel", "port state", "port disconnect", "port release", "port energize"});
}

using enum Disturbance::Trait;

constexpr auto disturbance_table = std::to_array<Disturbance>({
    {hold_beat, 2},
    {override_beat, 3},
    {reset_beat, 3},
    {stop_beat, 4},
    {jog_beat, 4},
    {burst_beat, 6},
    {button_beat, 4, moves_a_switch},
    {enclosure_beat, 4, moves_a_switch},
    {verdict_beat, 4},
    {cooling_beat, 10},
    {sender_beat, 4},
    {freeze_beat, 5, delays_the_lock},
    {mishap_beat, 6},
    {refusal_beat, 5, delays_the_lock},
    {process_beat, 12},
    {home_beat, 12, homes},
    {mode_beat, 16},
    {port_beat, 12},
});

}  // namespace

std::span<const Disturbance> disturbances() { return disturbance_table; }

std::string random_wait(Dice& dice) {
  // The lead, a look at the switches, the depth of the queue, and a look at the verdict.
  const int landmark_ms = dice.one_of({10, 40, 200, 210, 500});
  const int microseconds = dice.one_of(
      {dice.between(1, 2000), dice.between(1, 50'000), dice.between(1, 300'000), dice.between(1, 300'000),
       dice.between(1, 700'000), 1000 * landmark_ms + dice.between(-1, 1) * 500});
  return fmt::format("wait {}ms", microseconds / 1000.0);
}

}  // namespace gfpulse::explore
