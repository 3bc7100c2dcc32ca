// What a drill cannot arrange: answers that come late or out of turn, and two causes in one instant.
#include <boost/test/unit_test.hpp>

#include "guard_rig.hpp"

namespace gfpulse::safety {

using link::File;
using motion::State;

BOOST_AUTO_TEST_SUITE(guard_options)

BOOST_AUTO_TEST_CASE(without_a_verdict_cooling_counts_as_healthy_whether_or_not_anyone_listens) {
  for (const bool posts_cooling : {false, true}) {
    GuardRig rig({.posts_cooling = posts_cooling});
    rig.stuck = {File::verdict};
    rig.want_fire();
    rig.answers_posts = false;
    rig.pass(10s);
    BOOST_TEST(rig.cycle.beam().permitted());
    BOOST_TEST((rig.posts > 0) == posts_cooling);
  }
}

BOOST_AUTO_TEST_CASE(a_real_machine_arms_only_if_its_button_can_be_read) {
  for (const bool has_switches : {false, true}) {
    GuardRig rig({.hardware = true, .has_switches = has_switches, .has_verdict = true});
    rig.want_fire();
    BOOST_TEST(rig.last_unlock == (has_switches ? 1 : 0));
    BOOST_TEST(rig.said("no switch device") == !has_switches);
  }
}

BOOST_AUTO_TEST_CASE(the_latch_stays_locked_until_each_file_has_been_read_anew) {
  for (const File file : {File::config, File::verdict, File::switches}) {
    GuardRig rig;
    rig.stuck = {file};
    rig.want_fire();
    rig.pass(1s);
    BOOST_TEST(rig.in(Phase::probing));
    BOOST_TEST(rig.waiting_reads.size() == 1U);  // A slow disk gathers no backlog.
    rig.stuck = {};
    rig.pass(20ms);
    BOOST_TEST(rig.in(Phase::prompting));
  }
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_FIXTURE_TEST_SUITE(guard_races, GuardRig)

BOOST_AUTO_TEST_CASE(the_answer_to_an_earlier_unlock_does_not_count) {
  answers_unlocks = false;
  want_fire();
  guard.close(now);
  want_fire();
  guard.on_unlocked({last_unlock - 1, true});
  pass(10ms);
  BOOST_TEST(in(Phase::unlocking));
  guard.on_unlocked({last_unlock, true});
  pass(10ms);
  BOOST_TEST(in(Phase::prompting));
}

BOOST_AUTO_TEST_CASE(a_verdict_that_was_asked_for_before_the_service_answered_is_no_acknowledgment) {
  answers_posts = false;
  arm();
  stuck = {File::verdict};
  pass(200ms);
  guard.on_cooling_answer(now, posts);
  answer(std::exchange(waiting_reads, {}).at(0));
  pass(10ms);
  BOOST_TEST(in(Phase::acknowledging));
  stuck = {};
  pass(20ms);
  BOOST_TEST(in(Phase::open));
}

BOOST_AUTO_TEST_CASE(a_fatal_verdict_does_not_wait_for_the_press) {
  want_fire();
  publish(R"("fire_ok":false,"verdict":"FIRE")");
  BOOST_TEST(in(Phase::closed));
  BOOST_TEST(cycle.upset_pending());
}

BOOST_AUTO_TEST_CASE(a_device_that_keeps_playing_holds_the_window_open_for_two_seconds_at_most) {
  arm();
  start(gcode::Travel::Kind::rapid);
  cycle.producer().follow_renderer(now);
  guard.end_job(now);
  pass(1900ms);
  BOOST_TEST(in(Phase::draining));
  pass(200ms);
  BOOST_TEST(in(Phase::closed));
}

BOOST_AUTO_TEST_CASE(a_new_sender_closes_an_idle_window_and_holds_nothing) {
  arm();
  guard.on_sender_change(now);
  BOOST_TEST(in(Phase::closed));
  BOOST_TEST(in(State::idle));
}

BOOST_AUTO_TEST_CASE(a_new_sender_does_not_hold_the_travel_after_a_job) {
  arm();
  start(gcode::Travel::Kind::rapid);
  guard.end_job(now);
  guard.on_sender_change(now);
  BOOST_TEST(in(Phase::closed));
  BOOST_TEST(in(State::run));
}

BOOST_AUTO_TEST_CASE(m5_has_nothing_to_say_of_a_closed_window) {
  arm();
  guard.close(now);
  guard.set_laser(now, gcode::Laser::off);
  pass(10ms);
  BOOST_TEST(!said("fired nothing"));
}

BOOST_AUTO_TEST_CASE(a_press_that_the_panel_has_reserved_pauses_no_job) {
  start();
  publish(std::string(healthy) + R"(,"button_reserved":true)");
  press();
  BOOST_TEST(in(State::run));
}

BOOST_AUTO_TEST_CASE(a_second_hold_or_resume_changes_nothing) {
  arm();
  start();
  guard.hold(now);
  guard.hold(now);
  guard.close(now);
  guard.resume(now);
  pass(100ms);
  guard.resume(now);
  pass(100ms);
  BOOST_TEST(in(Phase::prompting));
  BOOST_TEST(in(State::hold));
  BOOST_TEST(last_unlock == 2);
}

BOOST_AUTO_TEST_CASE(a_fatal_verdict_ends_a_resume_even_while_it_awaits_an_acknowledge) {
  arm();
  start();
  guard.on_sender_change(now);
  publish(R"("fire_ok":false,"verdict":"FIRE","ack_wait":true)");
  guard.resume(now);
  pass(100ms);
  BOOST_TEST(cycle.upset_pending());
  BOOST_TEST(last_unlock == 1);
}

BOOST_AUTO_TEST_CASE(a_stale_verdict_refuses_a_resume) {
  arm();
  start();
  stuck = {File::verdict};
  pass(2100ms);
  guard.resume(now);
  pass(10ms);
  BOOST_TEST(in(State::hold));
  BOOST_TEST(said("the job stays held"));
}

BOOST_AUTO_TEST_CASE(a_stale_verdict_lets_a_jog_go_on) {
  guard.set_flood(true);
  start(gcode::Travel::Kind::jog);
  stuck = {File::verdict};
  pass(2100ms);
  BOOST_TEST(said("cooling service lost"));
  BOOST_TEST(in(State::jog));
}

BOOST_AUTO_TEST_CASE(a_verdict_that_forbids_fire_holds_an_armed_job_without_saying_hold) {
  arm();
  start();
  publish(R"("fire_ok":false,"hold":false)");
  BOOST_TEST(in(State::hold));
  publish(R"("fire_ok":true,"hold":true,"resume_ok":true)");
  BOOST_TEST(in(State::hold));
  publish(healthy);
  BOOST_TEST(in(State::run));
}

BOOST_AUTO_TEST_CASE(a_lid_that_closes_again_resumes_nothing_before_the_policy_is_known) {
  start();
  stuck = {File::config};
  switches = "0";
  pass(100ms);
  switches = "8";
  pass(100ms);
  guard.resume(now);
  BOOST_TEST(in(State::door));
  stuck = {};
  pass(20ms);
  BOOST_TEST(said("job canceled"));
}

BOOST_AUTO_TEST_CASE(neither_the_lid_nor_a_verdict_holds_a_job_that_is_being_stopped) {
  start();
  cycle.producer().follow_renderer(now);
  cycle.producer().on_pace({1, 0, now});
  cycle.producer().produce(now + 50ms);
  cycle.flush();
  switches = "0";
  publish(R"("fire_ok":true,"hold":true)");
  BOOST_TEST(cycle.flushing());
  switches = "8";
  pass(100ms);
  cycle.producer().produce(now);
  cycle.notice_rest();
  guard.hold(now);
  publish(healthy);
  BOOST_TEST(in(State::hold));
  BOOST_TEST(!cycle.upset_pending());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace gfpulse::safety
