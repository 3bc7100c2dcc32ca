// A device that is in a state, or refuses a call, which the script of refusals_test.cpp never meets.
#include <boost/test/unit_test.hpp>

#include "rig.hpp"

namespace gfpulse::feeder {
namespace {

using sink::Attribute;

std::string fault_of(const Rig& rig) {
  const Interrupted report = rig.reported<Interrupted>().at(0);
  return report.cause == Interrupted::Cause::fault ? report.detail : "no fault";
}

// Another process adds six seconds of ticks, and starts the device if it stands.
void leave_running(Rig& rig) {
  rig.model.open();
  rig.model.write(ByteVector(60'000, pulse::dark));
  rig.model.set(Attribute::run, 1);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(odd_device)

BOOST_AUTO_TEST_CASE(a_release_that_half_fails_leaves_both_motors_holding) {
  Rig rig;
  rig.run_for(1ms);
  rig.refuse(Attribute::y_step_current);
  BOOST_TEST(!chore_succeeds(rig, Chore::release_motors));
  BOOST_TEST(rig.model.value_of(Attribute::x_step_current) == 33);
  BOOST_TEST(rig.model.value_of(Attribute::y_step_current) == 5);
}

BOOST_AUTO_TEST_CASE(the_counters_are_zeroed_only_if_the_device_is_ours_and_agrees) {
  Rig rig;
  rig.play({100});
  rig.run_for(1s);
  rig.refuse(sink::DeviceCall::seek);
  BOOST_TEST(!chore_succeeds(rig, Chore::zero_counters));
  BOOST_TEST(chore_succeeds(rig, Chore::lend_device));
  BOOST_TEST(!chore_succeeds(rig, Chore::zero_counters));
  rig.stop();
  rig.run_for(1ms);
  BOOST_TEST(rig.reported<Settled>().at(0).played.value()[x_axis] == 100);
}

BOOST_AUTO_TEST_CASE(the_device_is_not_lent_unless_the_latch_is_known_to_be_locked) {
  Rig rig;
  rig.run_for(1ms);
  rig.refuse(Attribute::laser_latch, 4);
  BOOST_TEST(!chore_succeeds(rig, Chore::lend_device));
  rig.run_for(100ms);
  BOOST_TEST(!chore_succeeds(rig, Chore::lend_device));
  rig.run_for(3s);
  BOOST_TEST(chore_succeeds(rig, Chore::lend_device));
}

BOOST_AUTO_TEST_CASE(a_latch_that_sticks_during_a_fault_is_reported_after_the_recovery) {
  Rig rig;
  rig.run_for(1ms);
  rig.refuse(Attribute::laser_latch, sink::Refusal::always);
  rig.refuse(sink::DeviceCall::write);
  rig.play({100});
  rig.run_for(3s);
  BOOST_TEST(rig.reported<Interrupted>().size() == 1U);
  rig.recover();
  rig.run_for(100ms);
  BOOST_TEST(rig.reported<Interrupted>().at(1).detail == "the laser latch does not lock");
}

BOOST_AUTO_TEST_CASE(taking_back_a_device_that_was_never_lent_writes_nothing) {
  Rig rig;
  rig.run_for(1ms);
  rig.attribute_log.clear();
  BOOST_TEST(chore_succeeds(rig, Chore::retake_device));
  BOOST_TEST(rig.attribute_log.empty());
}

BOOST_AUTO_TEST_CASE(a_move_waits_for_the_rail_while_the_device_is_taken_back) {
  Rig rig({.options = {.tick_rate = {10'000}, .rail_settle = 500ms}});
  rig.run_for(1s);
  BOOST_TEST(chore_succeeds(rig, Chore::lend_device));
  rig.submit(Chore::retake_device);
  rig.run_for(1ms);
  rig.play({100});
  rig.run_for(400ms);
  BOOST_TEST(rig.dump.empty());
  rig.run_for(1s);
  BOOST_TEST(outline(rig.dump) == "ff 00*2000 01*100");
}

BOOST_AUTO_TEST_CASE(a_lent_device_is_not_stopped_by_a_recovery) {
  Rig rig;
  BOOST_TEST(chore_succeeds(rig, Chore::lend_device));
  rig.play({100});
  rig.run_for(10ms);
  rig.recover();
  rig.run_for(10ms);
  BOOST_TEST(rig.reported<Settled>().size() == 1U);
  BOOST_TEST(rig.logged("cnc/stop 1") == 0);
}

BOOST_AUTO_TEST_CASE(a_run_turns_the_rail_on_only_where_there_is_no_supervisor) {
  for (const bool supervised : {false, true}) {
    Rig rig(
        {.options = {.tick_rate = {10'000}, .inherited = supervised}, .model = {.supervised = supervised}});
    rig.run_for(1ms);
    rig.model.set(Attribute::disable, 1);
    rig.play({100});
    rig.run_for(1s);
    BOOST_TEST(rig.reported<Interrupted>().size() == (supervised ? 1U : 0U));
    BOOST_TEST(rig.model.facts().runs == (supervised ? 0 : 1));
  }
}

BOOST_AUTO_TEST_CASE(a_foreign_underrun_that_cannot_be_cleared_is_a_fault) {
  Rig rig;
  rig.run_for(1ms);
  rig.model.inject(sink::Mishap::foreign_underrun);
  rig.refuse(Attribute::stop);
  rig.play({100});
  rig.run_for(1s);
  BOOST_TEST(fault_of(rig).starts_with("cnc/stop"));
  BOOST_TEST(rig.dump.empty());
}

BOOST_AUTO_TEST_CASE(an_underrun_from_before_the_start_is_cleared) {
  Rig rig({.options = {.tick_rate = {10'000}, .inherited = true}, .model = {.supervised = true}});
  rig.model.inject(sink::Mishap::foreign_underrun);
  rig.run_for(100ms);
  BOOST_CHECK(rig.model.true_state() == sink::State::idle);
  BOOST_TEST(!rig.feeder.start_failure().has_value());
}

BOOST_AUTO_TEST_CASE(a_device_that_is_started_again_and_again_is_given_up) {
  Rig rig({.options = {.tick_rate = {10'000}, .inherited = true}, .model = {.supervised = true}});
  for (int round = 0; round < 150; ++round) {
    rig.model.set(Attribute::halt, 1);
    leave_running(rig);
    rig.run_for(20ms);
  }
  BOOST_TEST(rig.feeder.start_failure().value_or("") == "the device does not come to rest");
}

BOOST_AUTO_TEST_CASE(a_device_that_plays_on_past_the_end_is_a_fault) {
  Rig rig;
  rig.play({100});
  rig.run_for(50ms);
  leave_running(rig);
  rig.run_for(3s);
  BOOST_TEST(fault_of(rig) == "the device plays on past the end of its stream");
  BOOST_CHECK(rig.model.true_state() == sink::State::idle);
}

BOOST_AUTO_TEST_CASE(a_starved_stream_that_cannot_be_ended_is_a_fault) {
  for (const sink::Call call : {sink::Call(sink::DeviceCall::write), sink::Call(Attribute::streaming)}) {
    Rig rig;
    rig.arm();
    rig.play({10'000, lit_x_plus});
    rig.run_for(300ms);
    rig.stall_producer(1s);
    rig.run_for(100ms);
    rig.refuse(call);
    rig.run_for(500ms);
    BOOST_TEST(fault_of(rig) != "no fault");
    BOOST_TEST(rig.model.locked());
    BOOST_TEST(!pulse::fires(rig.dump.back()));
  }
}

BOOST_AUTO_TEST_CASE(counters_that_cannot_be_read_in_a_run_move_no_deadline) {
  Rig rig({.model = {.clock_error_ppm = 2000}});
  rig.play({100'000});
  rig.run_for(10ms);
  rig.refuse(Attribute::position, sink::Refusal::always);
  rig.run_for(5s);
  BOOST_TEST(rig.reported<Pace>().size() == 1U);
  BOOST_TEST(rig.reported<Interrupted>().empty());
}

BOOST_AUTO_TEST_CASE(a_light_sensor_that_fails_once_is_read_again) {
  Rig rig({.options = {.tick_rate = {10'000}, .watches_emission = true}});
  rig.model.inject(sink::Mishap::stray_light);
  rig.refuse(Attribute::laser_on_sampled);
  rig.run_for(3500ms);
  BOOST_TEST(rig.reported<Emission>().empty());
  rig.run_for(1s);
  BOOST_TEST(rig.reported<Emission>().size() == 1U);
}

BOOST_AUTO_TEST_CASE(a_producer_whose_marks_are_backed_up_is_not_late) {
  Rig rig({.null_sink = true});
  rig.play({10'000});
  rig.run_for(100ms);
  rig.stall_producer(500ms);
  while (!rig.queue.marks.half_full()) {
    rig.queue.mark(1, Mark::Kind::duty, pulse::full_duty);
  }
  rig.run_for(2s);
  BOOST_TEST(rig.reported<Interrupted>().empty());
  BOOST_TEST(outline(rig.dump) == "ff 00*2000 01*10000");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace gfpulse::feeder
