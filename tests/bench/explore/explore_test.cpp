#include <algorithm>
#include <boost/test/unit_test.hpp>

#include "bench/drill/judging.hpp"
#include "bench/explore/dice.hpp"
#include "bench/explore/scenario.hpp"
#include "bench/explore/search.hpp"
#include "bench/explore/shrink.hpp"
#include "bench/explore/trial.hpp"
#include "checks/catalogue.hpp"
#include "checks/report/verdict.hpp"
#include "sink/pulse/tally.hpp"

namespace gfpulse::tests {
namespace {

using explore::Scenario;
using explore::Summary;

const Summary& fixed_range() {
  static const Summary summary = explore::run_search({.first_seed = 1, .count = 600, .threads = 2});
  return summary;
}

drill::TargetKind machine_without_a_head() {
  return {drill::virtual_target().abilities, [](sim::Observer& observer, const drill::Drill& each) {
            auto target = drill::virtual_target().make(observer, each);
            target->simulator()->model()->inject(sink::Mishap::no_head);
            return target;
          }};
}

// Of the first 100 scenarios that fire with no recovery, in how many the rules notice that these bits are
// gone.
int times_caught(pulse::Byte bits_to_clear) {
  int caught = 0;
  for (std::uint64_t seed = 1, tried = 0; tried < 100; ++seed) {
    Scenario scenario = explore::scenario_of(seed);
    scenario.recovers = false;
    std::erase_if(scenario.actions,
                  [](const std::string& action) { return action.starts_with("verdict stops"); });
    drill::Record record =
        explore::try_text(explore::drill_text(scenario, "a", "b"), drill::virtual_target()).record;
    std::vector<pulse::Byte>& stream = record.lives.front().stream;
    if (pulse::tally(stream).fire_ticks > 0) {
      for (pulse::Byte& byte : stream) {
        byte = pulse::is_power(byte) ? byte : static_cast<pulse::Byte>(byte & ~bits_to_clear);
      }
      caught += checks::count(drill::judge_record(record)).failures > 0 ? 1 : 0;
      ++tried;
    }
  }
  return caught;
}

BOOST_AUTO_TEST_CASE(no_scenario_of_the_fixed_range_fails) {
  for (const auto& [check, score] : fixed_range().scores) {
    for (const std::uint64_t seed : score.seeds) {
      BOOST_ERROR(check << " fails; see gfpulse explore --count 1 --seed " << seed);
    }
  }
  BOOST_TEST(fixed_range().scores.find(explore::recovers_check)->second.judged == 600);
}

BOOST_AUTO_TEST_CASE(the_fixed_range_gives_every_rule_work_and_goes_far) {
  const Summary& summary = fixed_range();
  for (const checks::Rule& rule : checks::catalogue()) {
    const auto score = summary.scores.find(rule.id);
    const bool busy = score != summary.scores.end() && score->second.judged > 300;
    BOOST_TEST((busy || rule.id == "job.no-warnings"), rule.id);
  }
  BOOST_TEST(summary.reach.states().size() >= 8U);
  BOOST_TEST(summary.reach.phases().size() == safety::phase_names.size());
  BOOST_TEST(summary.reach.phase_changes_missed().size() <= 1U);
  BOOST_TEST(summary.reach.followed_fire_ticks > summary.reach.fire_ticks / 10 * 9);
  BOOST_TEST(summary.reach.excused_fire_ticks < summary.reach.fire_ticks / 20);
}

BOOST_AUTO_TEST_CASE(the_rules_notice_a_spoiled_stream_in_most_scenarios) {
  BOOST_TEST(times_caught(pulse::fire_bit) >= 80);
  BOOST_TEST(times_caught(pulse::step(x_axis, true) | pulse::step(y_axis, false)) >= 80);
}

// The board's build runs this too.
BOOST_AUTO_TEST_CASE(a_seed_means_the_same_everywhere) {
  BOOST_TEST(explore::Dice(0).next() == 0xE220A8397B1DCDAFU);
  std::uint32_t hash = 0;
  for (std::uint64_t seed = 1; seed <= 500; ++seed) {
    for (const char each : explore::drill_text(seed)) {
      hash = 31 * hash + static_cast<unsigned char>(each);
    }
  }
  BOOST_TEST(hash == 352071685U, "the generator has changed, or differs on this platform: " << hash);
}

BOOST_AUTO_TEST_CASE(a_range_can_be_split_anywhere_and_run_on_any_number_of_threads) {
  const Summary whole = explore::run_search({.first_seed = 7000, .count = 20, .threads = 3});
  const Summary front = explore::run_search({.first_seed = 7000, .count = 7});
  const Summary back = explore::run_search({.first_seed = 7007, .count = 13});
  BOOST_TEST(whole.reach.bytes == front.reach.bytes + back.reach.bytes);
  BOOST_TEST(whole.reach.fire_ticks == front.reach.fire_ticks + back.reach.fire_ticks);
  BOOST_TEST((whole.machine_time == front.machine_time + back.machine_time));
}

BOOST_AUTO_TEST_CASE(shrinking_leaves_only_what_the_failure_needs) {
  const Scenario found{.settings = {"supervised", "config lid_policy = hold"},
                       .actions = {"send M3 / G1 X1 / M2", "wait 130.5ms", "realtime hold", "wait 81.25ms",
                                   "realtime stop", "send $X"}};
  const Scenario small = explore::shrink(found, [](const Scenario& scenario) {
    return drill::matches("supervised*G1 X1*wait*stop", explore::drill_text(scenario, "a", "b"));
  });
  BOOST_TEST(small.settings == std::vector<std::string>{"supervised"});
  BOOST_TEST(small.actions == (std::vector<std::string>{"send G1 X1", "wait 100ms", "realtime stop"}));
  BOOST_TEST(!small.recovers);
}

BOOST_AUTO_TEST_CASE(a_machine_that_cannot_cut_again_gives_a_short_drill_that_a_sound_one_passes) {
  const Summary summary = explore::run_search({.count = 10, .target = machine_without_a_head()});
  const explore::Score& score = summary.scores.find(explore::recovers_check)->second;
  BOOST_TEST_REQUIRE(score.failed >= 3);

  const explore::Reproducer reproducer =
      explore::reproducer_of(*score.seeds.begin(), machine_without_a_head());
  BOOST_TEST(std::ranges::count(reproducer.text, '\n') <= 16);
  const drill::Result again = explore::try_text(reproducer.text, machine_without_a_head());
  BOOST_TEST_REQUIRE(explore::chief_trouble(again.suite) != nullptr);
  BOOST_TEST(explore::check_of(*explore::chief_trouble(again.suite)) == explore::recovers_check);
  BOOST_TEST(explore::chief_trouble(explore::try_text(reproducer.text, drill::virtual_target()).suite) ==
             nullptr);
}

}  // namespace
}  // namespace gfpulse::tests
