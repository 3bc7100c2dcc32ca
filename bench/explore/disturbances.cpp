// What can befall a job. Some actions also expect what no rule can see: that the controller answers in time.
#include "bench/explore/disturbances.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "bench/explore/random_gcode.hpp"

namespace gfpulse::explore {
namespace {

std::string sometimes(Dice& dice, int one_in, std::string lines) {
  return dice.one_in(one_in) ? std::move(lines) : "";
}

// The second step follows soon, or is left to chance.
std::string there_and_back(Dice& dice, const std::string& there, std::string_view back) {
  return dice.one_in(5) ? there : fmt::format("{}\n{}\n{}", there, random_wait(dice), back);
}

std::string locks_within(const Context& context, std::string_view time) {
  return context.lock_may_be_late ? "" : fmt::format("\nexpect device is locked within {}", time);
}

std::string hold_action(Context& context) {
  return context.dice.one_in(3) ? "realtime resume"
                                : there_and_back(context.dice, "realtime hold", "realtime resume");
}

std::string override_action(Context& context) {
  Dice& dice = context.dice;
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

std::string reset_action(Context& context) { return "realtime reset" + locks_within(context, "1ms"); }

std::string stop_action(Context& context) { return "realtime stop" + locks_within(context, "1ms"); }

std::string jog_action(Context& context) {
  const std::string jog = "send $J=" + random_jog(context.dice);
  return context.dice.one_in(2) ? jog : there_and_back(context.dice, jog, "realtime jog-cancel");
}

// Several realtime bytes in one write, which the controller takes in one instant.
std::string burst_action(Context& context) {
  std::string bytes;
  for (int left = context.dice.between(1, 4); left > 0; --left) {
    bytes += context.dice.one_of({"!", "!", "~", "~", R"(\x18)", R"(\x19)", R"(\x85)", R"(\x91)", R"(\xa0)"});
  }
  return "type " + bytes;
}

std::string button_action(Context& context) {
  return there_and_back(context.dice, "hold button", "release button");
}

std::string enclosure_action(Context& context) {
  const char* part = context.dice.one_of({"lid", "lid", "interlock"});
  const std::string locks = sometimes(context.dice, 2, locks_within(context, "50ms"));
  return there_and_back(context.dice, fmt::format("open {}{}", part, locks), fmt::format("close {}", part));
}

// The controller reads the verdict twice a second, and a verdict lasts two. Then the queue has to play out.
std::string silent_verdict(Context& context) {
  const int section = ++context.sections;
  return fmt::format("verdict stops\nwait 2300ms\nsection stale-{}\nexpect fire ticks are 0 for 200ms",
                     section);
}

std::string verdict_action(Context& context) {
  Dice& dice = context.dice;
  std::string step = dice.one_of({"verdict blocks WARM", "verdict blocks WARM", "verdict blocks AIRFLOW",
                                  "verdict stops", R"(verdict says "fire_ok":true,"hold":true)",
                                  R"(verdict says "fire_ok":false,"hold":false)",
                                  R"(verdict says "fire_ok":true,"hold":false,"resume_ok":false)"});
  if (step.ends_with("AIRFLOW")) {
    step += locks_within(context, "510ms");
  } else if (step.ends_with("stops") && !context.lock_may_be_late) {
    step = silent_verdict(context);
  } else {
    step += fmt::format("\nwait {}ms", dice.between(0, step.ends_with("stops") ? 2200 : 600));
  }
  return there_and_back(dice, step, "verdict ok");
}

std::string cooling_action(Context& context) {
  const char* what = context.dice.one_of({"answers", "grants"});
  const char* when = context.dice.one_of({"never", "after 1ms", "after 30ms", "after 400ms", "after 2900ms"});
  return fmt::format("cooling {} {}", what, when) + sometimes(context.dice, 8, "\nwait 3s");
}

std::string sender_action(Context& context) {
  if (context.dice.one_in(2)) {
    return context.dice.one_of({"connect", "reconnect"}) + locks_within(context, "1ms");
  }
  const std::string unheard =
      context.has_switches && context.dice.one_in(3) ? '\n' + button_action(context) : "";
  return fmt::format("disconnect{}{}\n{}\nconnect", locks_within(context, "1ms"), unheard,
                     random_wait(context.dice));
}

// The feeder gives up at 175 ms, and the device runs dry at 200.
std::string freeze_action(Context& context) {
  Dice& dice = context.dice;
  return fmt::format("freeze {}ms",
                     dice.one_of({dice.between(1, 150), dice.between(150, 215), dice.between(200, 500)}));
}

std::string mishap_action(Context& context) {
  const std::string mishap = context.dice.one_of(
      {"driver-fault", "foreign-stop", "foreign-underrun", "foreign-bytes", "no-head", "stray-light"});
  if (context.supervised && mishap == "driver-fault") {
    return "device mend";  // That fault would be the supervisor's to clear, and the bench plays none.
  }
  return there_and_back(context.dice, "device " + mishap, "device mend");
}

std::string refusal_action(Context& context) {
  Dice& dice = context.dice;
  const std::array words{
      dice.one_of({"write", "write", "write", "seek", "cnc/state", "cnc/run", "cnc/stop", "cnc/streaming",
                   "cnc/position", "cnc/laser_latch", "cnc/laser_latch", "cnc/faults", "pic/x_step_current"}),
      dice.one_of({"EIO", "EIO", "EINTR", "EAGAIN", "ENOMEM", "EBUSY", "EPERM"}),
      dice.one_of({"", "", " 2", " 3", " 90", " always"}), dice.one_of({"", "", " after 1", " after 4"})};
  return there_and_back(dice, fmt::format("device {} {}{}{}", words[0], words[1], words[2], words[3]),
                        "device mend");
}

// A process that cannot set its device up ends, as it should, so no call is refused until it has.
std::string process_action(Context& context) {
  return fmt::format("device mend\nsignal {}\nstart{}", context.dice.one_of({"TERM", "KILL"}),
                     context.lock_may_be_late ? "\nwait 400ms" : "");
}

std::string home_action(Context& /*context*/) { return "send $H"; }

// Single-block mode outlasts a reset, so it is always turned off again.
std::string mode_action(Context& context) {
  if (context.dice.one_in(5)) {
    return fmt::format("type \\x89\n{}\ntype \\x89", random_wait(context.dice));
  }
  return context.dice.one_of({"send $C", "send $SLP", "send $X", "send $Q", R"(type \x9e)"});
}

std::string port_action(Context& context) {
  if (context.dice.one_in(2)) {
    return "port jog " + random_jog(context.dice);
  }
  return context.dice.one_of(
      {"port cancel", "port state", "port disconnect", "port release", "port energize"});
}

using enum Disturbance::Trait;

constexpr auto disturbance_table = std::to_array<Disturbance>({
    {hold_action, 2},
    {override_action, 3},
    {reset_action, 3},
    {stop_action, 4},
    {jog_action, 4},
    {burst_action, 6},
    {button_action, 4, moves_a_switch},
    {enclosure_action, 4, moves_a_switch},
    {verdict_action, 4},
    {cooling_action, 10},
    {sender_action, 4},
    {freeze_action, 5, delays_the_lock},
    {mishap_action, 6},
    {refusal_action, 5, delays_the_lock},
    {process_action, 12},
    {home_action, 12, homes},
    {mode_action, 16},
    {port_action, 12},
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
