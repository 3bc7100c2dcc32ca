// From a seed to a scenario. Each has only a few kinds of disturbance, since with all at once no job gets
// far.
#include <fmt/core.h>

#include <array>

#include "bench/explore/disturbances.hpp"
#include "bench/explore/random_gcode.hpp"
#include "bench/explore/scenario.hpp"

namespace gfpulse::explore {
namespace {

// A line that one scenario in so many has, with one of these endings.
struct Setting {
  int one_in;
  std::string_view beginning;
  std::array<std::string_view, 3> endings;
};

constexpr auto setting_table = std::to_array<Setting>({
    {4, "clock error ", {"-107 ppm", "2000 ppm", "-2000 ppm"}},
    {4, "config laser_power_model = analog", {}},
    {3, "config laser_dose_curve = ", {"off", "off", "20:5,25:60,90:95"}},
    {6, "config laser_floor_density = ", {"0", "16", "40"}},
    {6, "config laser_corner_gamma = ", {"0.25", "1", "4"}},
    {6, "config laser_pulse_ticks = ", {"5", "40", "200"}},
    {6, "config laser_pulse_min_ticks = ", {"1", "2", "8"}},
    {4, "config laser_disarm_s = 1", {}},
    {6, "config laser_button_timeout_s = 1", {}},
    {2, "config lid_policy = hold", {}},
    {12, "set GFSINK_STALL_MS = ", {"100", "180", "300"}},
    {40, "set GFSINK_WRITE_STALL_MS = ", {"100", "195", "300"}},  // Costly: it takes a second thread.
    {12, "set GFSINK_DEPTH_MS = ", {"60", "100", "150"}},
    {12, "set GFSINK_LEAD_MS = ", {"2", "5", "7"}},
});

class Generator {
 public:
  explicit Generator(std::uint64_t seed) : context_{Dice(seed)} {}

  Scenario generate() {
    choose_mix();
    choose_settings();
    for (int jobs = dice().between(1, 3); jobs > 0; --jobs) {
      start_job();
      for (int left = dice().between(1, 4); left > 0; --left) {
        disturb();
      }
      add(random_wait(dice()));
      if (jobs > 1) {
        clear_the_way();
      }
    }
    return std::move(scenario_);
  }

 private:
  Dice& dice() { return context_.dice; }
  void add(std::string action) { scenario_.actions.push_back(std::move(action)); }

  void choose_mix();
  void choose_settings();
  void start_job();
  void consent();
  void disturb();
  void clear_the_way();

  Context context_;
  Scenario scenario_;
  std::vector<const Disturbance*> mix_;
};

void Generator::choose_mix() {
  using enum Disturbance::Trait;
  context_.has_switches = dice().one_in(8);
  while (mix_.empty()) {
    for (const Disturbance& each : disturbances()) {
      if (dice().one_in(each.one_in)) {
        mix_.insert(mix_.end(), dice().one_of<std::size_t>({1, 1, 3}), &each);
        context_.has_switches |= each.trait == moves_a_switch;
        context_.lock_may_be_late |= each.trait == delays_the_lock;
        context_.homes |= each.trait == homes;
      }
    }
  }
}

void Generator::choose_settings() {
  std::vector<std::string>& settings = scenario_.settings;
  scenario_.microsteps = dice().one_of({8, 8, 8, 8, 8, 8, 16, 32});
  for (const Setting& each : setting_table) {
    if (dice().one_in(each.one_in)) {
      settings.push_back(fmt::format("{}{}", each.beginning, dice().pick(each.endings)));
    }
  }
  context_.supervised = dice().one_in(3);
  if (context_.supervised) {
    settings.emplace_back("supervised");
  }
  context_.has_lens = dice().one_in(8);
  if (context_.has_lens) {
    settings.emplace_back(R"(write lens.home "edge 0 3 3\n")");
  }
  if (context_.homes) {
    settings.push_back(fmt::format("config homing_mode = {}", dice().one_of({"manual", "gfcloud"})));
    settings.push_back(
        fmt::format("homing {} after 200ms", dice().one_of({"succeeds", "succeeds", "fails"})));
    settings.emplace_back("config rail_settle_s = 0.1");
  }
}

void Generator::start_job() {
  if (dice().one_in(4)) {
    add("send " + random_piece(dice(), context_.has_lens));
  }
  add("send " + random_job(dice(), context_.has_lens));
  if (dice().one_in(6)) {
    disturb();
  }
  consent();
  if (!dice().one_in(3)) {
    add("wait 200ms");  // Only then is there any light for a disturbance to spoil.
  }
}

void Generator::consent() {
  if (context_.has_switches) {
    add(fmt::format("wait {}ms\nhold button\nwait 45ms\nrelease button", dice().between(45, 90)));
  }
}

void Generator::disturb() {
  if (!dice().one_in(6)) {
    add(random_wait(dice()));
  }
  add(dice().pick(mix_)->action(context_));
  if (dice().one_in(5)) {
    add(random_wait(dice()));
    add("send " + random_piece(dice(), context_.has_lens));
  }
}

// What an operator might try before the next job. The generator cannot see which of them would help.
void Generator::clear_the_way() {
  const int choice = dice().between(1, 5);
  if (choice <= 2) {
    add("realtime reset");
  } else if (choice <= 4) {
    add("realtime resume");
    consent();
    add(random_wait(dice()));
  }
  add("send $X");
}

}  // namespace

Scenario scenario_of(std::uint64_t seed) { return Generator(seed).generate(); }

}  // namespace gfpulse::explore
