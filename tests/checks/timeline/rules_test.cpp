#include "checks/timeline/rules.hpp"

#include <boost/test/unit_test.hpp>

namespace gfpulse::tests {
namespace {

using checks::Timeline;
using enum checks::Moment::Kind;

// The ids of the rules with this outcome.
std::string rules_that(checks::Outcome outcome, const Timeline& timeline) {
  std::string ids;
  for (const checks::Case& each : checks::judge_timeline(timeline)) {
    ids += each.outcome == outcome ? each.name + ' ' : "";
  }
  return ids;
}

std::string broken(const Timeline& timeline) { return rules_that(checks::Outcome::failure, timeline); }

BOOST_AUTO_TEST_CASE(a_lock_or_a_close_costs_a_new_press) {
  for (const auto close : {lock, window_closed}) {
    BOOST_TEST(broken({{{laser_asked}, {unlock}, {press}, {close}, {unlock}, {fire_written}}}) ==
               "timeline.fire-in-window ");
    BOOST_TEST(broken({{{laser_asked}, {unlock}, {press}, {close}, {unlock}, {press}, {fire_written}}}) ==
               "");
  }
}

BOOST_AUTO_TEST_CASE(without_a_button_the_unlock_opens_the_window) {
  BOOST_TEST(broken({.moments = {{laser_asked}, {unlock}, {fire_written}}, .has_button = false}) == "");
  BOOST_TEST(broken({.moments = {{laser_asked}, {fire_written}, {unlock}}, .has_button = false}) != "");
}

BOOST_AUTO_TEST_CASE(blur_excuses_only_fire_that_is_close_to_the_window) {
  const auto with_fire_at = [](std::int64_t before, std::int64_t after) {
    return broken(
        {.moments =
             {{laser_asked, 0}, {fire_written, before}, {unlock, 10}, {lock, 20}, {fire_written, after}},
         .has_button = false,
         .blur = 3});
  };
  BOOST_TEST(with_fire_at(8, 22) == "");
  BOOST_TEST(with_fire_at(7, 22) != "");
  BOOST_TEST(with_fire_at(8, 23) != "");
}

BOOST_AUTO_TEST_CASE(word_of_a_close_may_trail_the_next_unlock_by_less_than_the_blur) {
  const auto with_word_at = [](std::int64_t when) {
    return broken({.moments = {{laser_asked, 0}, {unlock, 10}, {window_closed, when}, {fire_written, 30}},
                   .has_button = false,
                   .blur = 3});
  };
  BOOST_TEST(with_word_at(12) == "");
  BOOST_TEST(with_word_at(13) != "");
}

BOOST_AUTO_TEST_CASE(one_resume_is_good_for_one_unlock) {
  BOOST_TEST(broken({{{resume_asked}, {unlock}, {lock}}}) == "");
  BOOST_TEST(broken({{{resume_asked}, {unlock}, {lock}, {unlock}}}) == "timeline.unlock-when-asked ");
}

BOOST_AUTO_TEST_CASE(a_home_may_move_the_reported_position) {
  BOOST_TEST(broken({{{position_reported},
                      {stopped},
                      {position_redefined},
                      {.kind = position_reported, .error = {5}}}}) == "");
}

BOOST_AUTO_TEST_CASE(a_rule_that_nobody_could_witness_does_not_pass) {
  BOOST_TEST(rules_that(checks::Outcome::pass, {.sees_latch = false, .sees_device = false}) == "");
}

}  // namespace
}  // namespace gfpulse::tests
