#include <boost/test/unit_test.hpp>

#include "rig.hpp"

namespace gfpulse::feeder {
namespace {

constexpr auto each_line = boost::test_tools::per_element();

std::int64_t settled_x(Rig& rig) {
  rig.stop();
  rig.run_for(1s);
  return rig.reported<Settled>().back().played.value()[x_axis];
}

}  // namespace

BOOST_AUTO_TEST_SUITE(sequences)

BOOST_AUTO_TEST_CASE(start_up_rests_the_rail_and_delays_the_first_pace) {
  Rig rig({.options = {.tick_rate = {56'320}, .microsteps = 16, .rail_settle = 2500ms}});
  rig.play({100});
  rig.run_for(2499ms);
  BOOST_TEST(rig.attribute_log == Lines{"cnc/disable 1"}, each_line);
  BOOST_TEST(rig.reports.empty());
  rig.run_for(1ms);
  const Lines expected{
      "cnc/disable 1",         "cnc/laser_latch 1",    "cnc/x_mode 16",        "cnc/y_mode 16",
      "cnc/x_decay 1",         "cnc/y_decay 1",        "cnc/motor_lock 0",     "head/z_mode 1",
      "head/z_enable 0",       "cnc/step_freq 56320",  "cnc/ramp_rate 250000", "cnc/streaming 0",
      "pic/x_step_current 33", "pic/y_step_current 5", "head/z_current 1",     "cnc/enable 1"};
  BOOST_TEST(Lines(rig.attribute_log.begin(), rig.attribute_log.begin() + 16) == expected, each_line);
  BOOST_CHECK(rig.reported<Pace>().at(0).due == rig.now);
}

BOOST_AUTO_TEST_CASE(with_a_supervisor_the_rail_is_never_touched) {
  Rig rig({.options = {.inherited = true, .rail_settle = 2500ms}, .model = {.supervised = true}});
  rig.play({100'000});
  rig.run_for(300ms);
  rig.model.inject(sink::Mishap::driver_fault);
  rig.run_for(10ms);
  rig.model.inject(sink::Mishap::mend);
  rig.recover();
  rig.run_for(10ms);
  rig.play({100});
  rig.run_for(10ms);
  BOOST_TEST(rig.reported<Interrupted>().size() == 2U);
  BOOST_TEST(rig.logged("cnc/enable 1") + rig.logged("cnc/disable 1") == 0);
}

BOOST_AUTO_TEST_CASE(start_up_waits_out_what_a_killed_process_left_playing) {
  Rig rig({.options = {.inherited = true}, .model = {.supervised = true}});
  rig.model.open();
  rig.model.write(ByteVector(50'000, x_plus));
  rig.model.set(sink::Attribute::run, 1);
  rig.play({100, 0x03});
  rig.run_for(1s);
  BOOST_TEST(rig.model.facts().leftovers_replayed == 0);
  BOOST_TEST(settled_x(rig) == -100);
}

BOOST_AUTO_TEST_CASE(a_start_up_that_fails_says_why_and_finishes) {
  for (const char* fault : {"open EBUSY", "flock ENODEV", "cnc/laser_latch EIO 3", "cnc/step_freq ERANGE",
                            "cnc/x_mode EIO", "seek EIO", "cnc/position EIO"}) {
    Rig rig;
    rig.model.inject(sink::parse_fault(fault).value());
    rig.play({100});
    rig.run_for(1s);
    BOOST_TEST(rig.feeder.start_failure().has_value(), fault);
    BOOST_TEST(rig.reported<Finished>().size() == 1U);
    BOOST_TEST(rig.dump.empty());
  }
}

BOOST_AUTO_TEST_CASE(a_stop_ramps_down_and_settles_on_the_played_position) {
  Rig rig;
  rig.arm();
  rig.play({10'000, lit_x_plus});
  rig.run_for(500ms);
  // 3000 ticks have played. The ramp goes from 10000 Hz by 443 each 10 ms: 21 steps at 5570 Hz on average,
  // and one at 900.
  BOOST_TEST(settled_x(rig) == 3000 + 1178);
  BOOST_TEST(outline(rig.dump) == "ff 00*2000 11*4970 00");  // The last write was at 497 ms.
  BOOST_TEST(rig.model.facts().lit_ticks == 3000);
  BOOST_TEST(rig.model.unplayed_bytes() == 0);
  BOOST_TEST(rig.logged("cnc/stop 1") == 1);
  BOOST_TEST(rig.log_of("pic/x_step_current") == (Lines{"33", "135", "33"}), each_line);
  BOOST_TEST(rig.reported<PositionDoubted>().empty());
}

BOOST_AUTO_TEST_CASE(on_the_null_sink_a_stop_settles_on_the_written_position) {
  Rig rig({.null_sink = true});
  rig.play({10'000});
  rig.run_for(500ms);
  BOOST_TEST(settled_x(rig) == 4970);
}

BOOST_AUTO_TEST_CASE(runs_that_a_stop_drops_still_count) {
  Rig rig;
  rig.play({100});
  rig.stop();
  rig.run_for(1ms);
  rig.play({100, 0x04});
  rig.run_for(1s);
  BOOST_TEST(rig.reported<Played>().at(0).run == 2);
  BOOST_TEST(outline(rig.dump) == "ff 00*2000 04*100");
}

BOOST_AUTO_TEST_CASE(a_foreign_underrun_is_a_doubt_unarmed_and_a_fault_armed) {
  for (const bool armed : {false, true}) {
    Rig rig;
    rig.run_for(1ms);
    if (armed) {
      rig.arm();
    }
    rig.model.inject(sink::Mishap::foreign_underrun);
    rig.play({100});
    rig.run_for(1s);
    BOOST_TEST(rig.reported<PositionDoubted>().size() == (armed ? 0U : 1U));
    BOOST_TEST(rig.reported<Interrupted>().size() == (armed ? 1U : 0U));
    BOOST_TEST(rig.played_x() == (armed ? 0 : 100));
  }
}

BOOST_AUTO_TEST_CASE(residue_in_the_ring_is_never_played) {
  Rig rig;
  rig.arm();
  rig.model.inject(sink::Mishap::foreign_bytes);
  rig.play({100});
  rig.run_for(1s);
  BOOST_TEST(rig.reported<Interrupted>().at(0).detail.starts_with("residue"));
  BOOST_TEST(rig.model.facts().runs == 0);
}

BOOST_AUTO_TEST_CASE(a_foreign_stop_or_a_driver_fault_is_noticed_in_the_tail_too) {
  for (const sink::Mishap mishap : {sink::Mishap::foreign_stop, sink::Mishap::driver_fault}) {
    for (const Duration at : {300ms, 1010ms}) {
      Rig rig;
      rig.arm();
      rig.play({10'000, lit_x_plus});
      rig.run_for(at);
      rig.model.inject(mishap);
      rig.run_for(250ms);
      BOOST_TEST(rig.reported<Interrupted>().size() == 1U);
      BOOST_TEST(rig.reported<Played>().empty());
      BOOST_TEST(rig.model.locked());

      rig.model.inject(sink::Mishap::mend);
      rig.recover();
      rig.run_for(1ms);
      rig.play({100});
      rig.run_for(1s);
      BOOST_TEST(rig.reported<Played>().size() == 1U);
      BOOST_TEST(rig.model.facts().leftovers_replayed == 0);
    }
  }
}

BOOST_AUTO_TEST_CASE(released_motors_get_one_pair_of_currents_for_each_change) {
  Rig rig({.options = {.motors_released = true}});
  BOOST_TEST(chore_succeeds(rig, Chore::release_motors));
  settled_x(rig);
  BOOST_TEST(chore_succeeds(rig, Chore::energize_motors));
  BOOST_TEST(chore_succeeds(rig, Chore::energize_motors));
  rig.play({100});
  rig.run_for(50ms);
  BOOST_TEST(chore_succeeds(rig, Chore::release_motors, 200ms));
  BOOST_TEST(rig.log_of("pic/x_step_current") == (Lines{"0", "33", "135", "33", "0"}), each_line);
  BOOST_TEST(rig.log_of("pic/y_step_current") == (Lines{"0", "5", "22", "5", "0"}), each_line);
}

BOOST_AUTO_TEST_CASE(the_gantry_moves_with_no_head) {
  Rig rig;
  rig.model.inject(sink::Mishap::no_head);
  BOOST_TEST(!chore_succeeds(rig, Chore::probe_head));
  rig.play({100});
  rig.run_for(1s);
  BOOST_TEST(settled_x(rig) == 100);
  rig.model.inject(sink::Mishap::mend);
  BOOST_TEST(chore_succeeds(rig, Chore::probe_head));
}

BOOST_AUTO_TEST_CASE(a_lent_device_is_left_alone_and_comes_back_configured) {
  Rig rig;
  rig.play({100});
  rig.run_for(1s);
  BOOST_TEST(chore_succeeds(rig, Chore::lend_device));
  rig.attribute_log.clear();

  BOOST_CHECK(rig.model.open() == sink::ok);
  rig.model.set(sink::Attribute::x_mode, 8);
  rig.model.write(ByteVector(500, x_plus));
  rig.model.set(sink::Attribute::run, 1);
  BOOST_TEST(settled_x(rig) == 100);
  BOOST_TEST(rig.attribute_log.empty());
  BOOST_TEST(!chore_succeeds(rig, Chore::retake_device));
  rig.model.close();

  BOOST_TEST(chore_succeeds(rig, Chore::retake_device));
  BOOST_TEST(rig.model.value_of(sink::Attribute::x_mode) == 32);
  BOOST_TEST(rig.logged("cnc/stop 1") == 0);
  BOOST_TEST(settled_x(rig) == 100);
  BOOST_TEST(chore_succeeds(rig, Chore::zero_counters));
  BOOST_TEST(settled_x(rig) == 0);
}

BOOST_AUTO_TEST_CASE(a_run_on_a_device_that_was_not_taken_back_is_a_fault) {
  Rig rig;
  BOOST_TEST(chore_succeeds(rig, Chore::lend_device));
  rig.play({100});
  rig.run_for(1s);
  BOOST_TEST(rig.reported<Interrupted>().size() == 1U);
  BOOST_TEST(rig.dump.empty());
}

BOOST_AUTO_TEST_CASE(the_lamp_and_the_cooling_fallback_reach_their_attributes) {
  Rig rig;
  rig.submit(Lamp::breathing);
  rig.run_for(500ms);
  BOOST_TEST(rig.model.value_of(sink::Attribute::green_led) == 255);
  rig.run_for(1s);
  BOOST_TEST(rig.model.value_of(sink::Attribute::green_led) < 255);
  rig.submit(Lamp::solid);
  rig.attribute_log.clear();
  rig.submit(CoolingFallback{false});
  rig.submit(CoolingFallback{true});
  rig.run_for(1500ms);
  BOOST_TEST(rig.model.value_of(sink::Attribute::green_led) == 255);
  const Lines expected{"thermal/heater_pwm 0", "thermal/heater_pwm 0", "head/air_assist_pwm 1023",
                       "thermal/exhaust_pwm 65535", "thermal/intake_pwm 43278"};
  BOOST_TEST(rig.attribute_log == expected, each_line);
}

BOOST_AUTO_TEST_CASE(the_exit_stops_a_live_run_and_lets_a_finished_one_play_out) {
  for (const auto& [at, end] :
       {std::pair(500ms, sink::RunEnd::ramped), {1010ms, sink::RunEnd::end_of_data}}) {
    Rig rig;
    rig.arm();
    rig.submit(Lamp::solid);
    rig.play({10'000, lit_x_plus});
    rig.run_for(at);
    rig.submit(Finish{});
    rig.run_for(300ms);
    BOOST_TEST(rig.reported<Finished>().size() == 1U);
    BOOST_CHECK(rig.run_ends == std::vector{end});
    BOOST_TEST(rig.latch_log.back() == "lock");
    BOOST_TEST(rig.model.value_of(sink::Attribute::red_led) == 0);
    BOOST_CHECK(rig.model.true_state() == sink::State::idle);
    BOOST_CHECK(rig.feeder.next_deadline() == never);
  }
}

BOOST_AUTO_TEST_CASE(the_exit_does_not_wait_for_the_rail) {
  Rig rig({.options = {.rail_settle = 2500ms}});
  rig.run_for(1ms);
  rig.submit(Finish{});
  rig.run_for(1ms);
  BOOST_TEST(rig.reported<Finished>().size() == 1U);
}

BOOST_AUTO_TEST_CASE(a_kill_in_mid_cut_trips_the_dead_man) {
  Rig rig;
  rig.arm();
  rig.play({10'000, lit_x_plus});
  rig.run_for(500ms);
  rig.model.inject(sink::Mishap::kill);
  rig.model.advance(rig.now + 1s);
  BOOST_TEST(rig.model.facts().dead_man_trips == 1);
  BOOST_TEST(rig.model.facts().lit_ticks == 3000);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace gfpulse::feeder
