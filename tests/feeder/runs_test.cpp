#include <boost/test/unit_test.hpp>

#include "rig.hpp"

BOOST_AUTO_TEST_SUITE(runs)

using namespace gfpulse;
using namespace gfpulse::feeder;

BOOST_AUTO_TEST_CASE(a_run_is_a_power_byte_a_pad_its_ticks_and_a_dark_end) {
  for (const bool null_sink : {false, true}) {
    Rig rig({.null_sink = null_sink});
    rig.arm();
    rig.play({5000, lit_x_plus});
    rig.run_for(1s);
    BOOST_TEST(outline(rig.dump) == "ff 00*2000 11*5000 00");
    BOOST_TEST(rig.reported<Played>().size() == 1U);
    BOOST_TEST(rig.reported<Interrupted>().empty());
    BOOST_TEST(rig.model.facts().lit_ticks == (null_sink ? 0 : 5000));
  }
}

BOOST_AUTO_TEST_CASE(the_attributes_of_a_run_come_in_order) {
  Rig rig;
  rig.run_for(1ms);
  rig.attribute_log.clear();
  rig.play({1000});
  rig.run_for(1s);
  const Lines expected{"pic/x_step_current 135",
                       "pic/y_step_current 22",
                       "head/z_current 0",
                       "cnc/streaming 1",
                       "cnc/run 1",
                       "cnc/streaming 0",
                       "pic/x_step_current 33",
                       "pic/y_step_current 5",
                       "head/z_current 1"};
  BOOST_TEST(rig.attribute_log == expected, boost::test_tools::per_element());
  BOOST_TEST(outline(rig.dump) == "ff 00*2000 01*1000");
}

BOOST_AUTO_TEST_CASE(played_comes_within_a_millisecond_of_the_last_tick) {
  Rig rig;
  rig.play({1000});
  rig.run_for(300ms);
  BOOST_TEST(rig.reported<Played>().empty());
  rig.run_for(1ms);
  BOOST_TEST(rig.reported<Played>().at(0).run == 1);
  BOOST_CHECK(rig.run_ends == std::vector{sink::RunEnd::end_of_data});
}

BOOST_AUTO_TEST_CASE(live_writes_stay_under_a_thousand_ticks_even_after_a_stall) {
  Rig rig({.options = {}});
  rig.play({112'640});
  rig.run_for(300ms);
  rig.freeze(150ms);
  rig.run_for(1s);
  BOOST_TEST(outline(rig.dump) == "ff 00*22528 01*112640");
  BOOST_TEST(*std::max_element(rig.write_sizes.begin() + 1, rig.write_sizes.end()) < 1000U);
}

BOOST_AUTO_TEST_CASE(a_run_asked_for_before_the_end_is_due_follows_seamlessly) {
  for (const bool null_sink : {false, true}) {
    Rig rig({.null_sink = null_sink});
    rig.arm();
    rig.play({1000, lit_x_plus});
    rig.play({3, 0x14});
    rig.play({0});
    rig.play({500, 0x04});
    rig.run_for(1s);
    BOOST_TEST(outline(rig.dump) == "ff 00*2000 11*1000 14*3 04*500");
    const auto paces = rig.reported<Pace>();
    BOOST_REQUIRE(paces.size() == 4U);
    BOOST_TEST(paces[3].tick == 1003);
    BOOST_CHECK(paces[3].due - paces[0].due == 100'300us);
    BOOST_TEST(rig.reported<Played>().size() == 1U);
    BOOST_TEST(rig.reported<Played>().at(0).run == 4);
  }
}

BOOST_AUTO_TEST_CASE(a_run_while_the_device_plays_is_padded_by_the_true_gap) {
  Rig rig;
  rig.arm();
  rig.play({1000, lit_x_plus});
  rig.run_for(130ms);
  rig.play({500});
  rig.run_for(1s);
  BOOST_TEST(outline(rig.dump) == "ff 00*2000 11*1000 00 ff 00*299 01*500");
  BOOST_TEST(rig.model.facts().runs == 1);
}

BOOST_AUTO_TEST_CASE(a_run_after_the_device_has_ended_gets_a_whole_pad) {
  for (const Duration gap : {200'050us, 200'100us, 200'150us, 3'000'000us}) {
    Rig rig;
    rig.play({1000});
    rig.run_for(100ms + gap);
    rig.play({500});
    rig.run_for(1s);
    BOOST_TEST(outline(rig.dump) == "ff 00*2000 01*1000 ff 00*2000 01*500");
    BOOST_TEST(rig.reported<Interrupted>().empty());
  }
}

BOOST_AUTO_TEST_CASE(churn_never_deepens_the_queue) {
  Rig rig;
  for (int move = 0; move < 200; ++move) {
    rig.play({100});
    rig.run_for(23ms);
    BOOST_REQUIRE(rig.model.unplayed_bytes() <= 2000 + 10);  // And the power bytes of nine runs.
  }
  rig.run_for(1s);
  BOOST_TEST(rig.played_x() == 20'000);
  BOOST_TEST(rig.model.facts().runs == 1);
}

BOOST_AUTO_TEST_CASE(an_unlock_during_a_run_makes_the_next_one_wait_and_be_lit) {
  for (const Duration arm_at : {95ms, 150ms}) {
    Rig rig;
    rig.play({1000});
    rig.run_for(arm_at);
    rig.arm();
    rig.play({500, lit_x_plus});
    rig.run_for(1s);
    BOOST_TEST(outline(rig.dump) == "ff 00*2000 01*1000 ff 00*2000 11*500 00");
    BOOST_TEST(rig.model.facts().runs == 2);
    BOOST_TEST(rig.model.facts().lit_ticks == 500);
  }
}

BOOST_AUTO_TEST_CASE(a_power_byte_goes_only_where_the_duty_changes) {
  Rig rig;
  rig.play({100, x_plus, {{0, 0x10}, {10, 0x10}, {20, 0x20}, {20, 0x21}, {21, 0x22}, {30, 0x30}}});
  rig.play({.ticks = 10, .byte = 0x04, .first_duty = 0x30});
  rig.play({.ticks = 10, .first_duty = 0x31});
  rig.run_for(1s);
  BOOST_TEST(outline(rig.dump) == "ff 00*2000 90 01*20 a1 01 a2 01*9 b0 01*70 04*10 b1 01*10");
  BOOST_TEST(rig.model.facts().power_bytes_discarded == 0);
}

BOOST_AUTO_TEST_CASE(the_bytes_do_not_depend_on_the_pass_period) {
  const auto dump_at = [](Duration period) {
    Rig rig({.options = {.pass_period = period}, .model = {.clock_error_ppm = 1603}});
    rig.arm();
    for (const Duration wait : {2500ms, 2310ms, 2225ms, 2400ms, 2300ms}) {
      rig.play({250'000, lit_x_plus, {{777, 5}, {100'000, 90}}});
      rig.run_for(wait);
    }
    rig.run_for(1s);
    BOOST_TEST(rig.reported<Interrupted>().empty());
    return outline(rig.dump);
  };
  const std::string live = dump_at(5ms);
  BOOST_TEST(dump_at(100ms) == live);
  BOOST_TEST(dump_at(1700us) == live);
}

BOOST_AUTO_TEST_CASE(four_hours_keep_the_depth_whatever_the_clock_error) {
  for (const std::int64_t ppm : {-2000, -107, 2000}) {
    Rig rig({.options = {.tick_rate = {2000}, .pass_period = 100ms},
             .model = {.clock_error_ppm = ppm},
             .keeps_bytes = false});
    rig.play({Ticks{2000} * 3600 * 5});
    for (int minute = 0; minute < 240; ++minute) {
      rig.run_for(1min);
      rig.freeze(0ms);
      BOOST_REQUIRE(std::abs(rig.model.unplayed_bytes() - 400) <= 12);  // 6 ms
    }
    BOOST_TEST(rig.reported<Interrupted>().empty());
    BOOST_TEST(rig.reported<Pace>().size() <= 4U * 3600 * 10 / 16 + 1);
  }
}

BOOST_AUTO_TEST_CASE(neither_power_bytes_nor_the_null_sink_pass_for_drift) {
  Move pixels{50'000};
  for (Ticks tick = 0; tick < pixels.ticks; tick += 10) {
    pixels.duties.emplace_back(tick, tick % 100);
  }
  for (const bool null_sink : {false, true}) {
    Rig rig({.null_sink = null_sink});
    rig.play(pixels);
    rig.run_for(6s);
    BOOST_TEST(rig.reported<Pace>().size() == 1U);
    BOOST_TEST(rig.reported<Played>().size() == 1U);
  }
}

BOOST_AUTO_TEST_CASE(an_idle_feeder_sleeps) {
  Rig rig({.options = {.watches_emission = true}});
  rig.play({1000});
  rig.submit(Lamp::breathing);
  rig.run_for(1s);
  rig.wake_ups = 0;
  rig.run_for(10s);
  BOOST_TEST(rig.wake_ups <= 20);

  Rig plain;
  plain.run_for(1ms);
  BOOST_CHECK(plain.feeder.next_deadline() == never);
}

BOOST_AUTO_TEST_SUITE_END()
