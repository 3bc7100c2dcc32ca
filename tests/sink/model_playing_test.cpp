#include "model_rig.hpp"
#include "property.hpp"

BOOST_FIXTURE_TEST_SUITE(the_model_playing, gfpulse::sink::ModelRig)

using namespace gfpulse;
using namespace gfpulse::sink;

BOOST_AUTO_TEST_CASE(a_lone_power_byte_costs_no_tick) {
  run({0x85, 0x11, 0x86, 0x01});
  wait(100us);
  BOOST_TEST(model.counters().value.bytes_played == 2U);
  BOOST_TEST(model.duty() == 5);
  BOOST_TEST(model.light_on());
  wait(1s);
  BOOST_CHECK(ended_after == 300us);
  BOOST_TEST(model.counters().value.steps[x_axis] == 2);
}

BOOST_AUTO_TEST_CASE(of_power_bytes_in_a_row_the_first_applies_and_the_others_hold_fire_for_a_tick) {
  run({0x81, 0x10, 0x82, 0x83, 0x84, 0x00});
  wait(300us);
  BOOST_TEST(model.duty() == 2);
  BOOST_TEST(model.light_on());
  BOOST_TEST(model.facts().power_bytes_discarded == 2);
  wait(1s);
  BOOST_CHECK(ended_after == 500us);
}

BOOST_AUTO_TEST_CASE(a_last_power_byte_ends_the_data_in_its_own_tick_and_a_run_resets_the_duty) {
  run({0x01, 0x85});
  wait(1s);
  BOOST_CHECK(ended_after == 200us);
  BOOST_TEST(model.duty() == 5);
  run({0x86, 0x01});
  BOOST_TEST(model.duty() == 127);
  wait(1s);
  BOOST_TEST(model.duty() == 6);
}

BOOST_AUTO_TEST_CASE(a_halt_after_a_discarded_power_byte_costs_the_next_run_its_own) {
  run({0x81, 0x82, 0x01});
  wait(100us);
  model.set(Attribute::halt, 1);
  model.seek(Clear::everything);
  run({0x85, 0x11});
  wait(1s);
  BOOST_TEST(model.duty() == 127);
}

BOOST_AUTO_TEST_CASE(end_of_data_is_an_underrun_while_streaming) {
  model.set(Attribute::streaming, 1);
  run({0xff, 0x11});
  wait(200us);
  BOOST_CHECK(model.state().value == State::underrun);
  BOOST_TEST(model.get(Attribute::underruns).value == 1);
  BOOST_TEST(!model.light_on());
  model.write(ByteVector{0x01});
  wait(1s);
  BOOST_TEST(model.unplayed_bytes() == 1);
}

BOOST_AUTO_TEST_CASE(the_stop_ramp_takes_the_time_and_the_ticks_of_the_machine) {
  struct Row {
    int hertz;
    int ramp_rate;
    Duration time;
    int ticks;
  };
  for (const Row& row :
       {Row{28160, 125000, 230ms, 3317}, {56320, 250000, 240ms, 6638}, {112640, 500000, 240ms, 13266}}) {
    ModelRig rig;
    rig.model.set(Attribute::step_freq, row.hertz);
    rig.model.set(Attribute::ramp_rate, row.ramp_rate);
    rig.run(ByteVector(20'000, 0x11));
    rig.model.set(Attribute::stop, 1);
    rig.wait(105ms);
    rig.model.set(Attribute::stop, 1);
    BOOST_CHECK(rig.model.state().value == State::running);
    rig.wait(1s);
    BOOST_CHECK(rig.ended_after == row.time);
    BOOST_TEST(std::abs(rig.model.facts().played.ticks - row.ticks) <= 1);
    BOOST_TEST(rig.model.facts().lit_ticks == 0);
  }
}

BOOST_AUTO_TEST_CASE(leftovers_lead_the_next_run_unless_a_seek_clears_them) {
  for (const bool seeks : {false, true}) {
    ModelRig rig;
    rig.run({0xff, 0x01, 0x11, 0x11});
    rig.wait(100us);
    rig.model.set(Attribute::halt, 1);
    if (seeks) {
      rig.model.seek(Clear::ring);
    }
    rig.run({0xff, 0x04});
    rig.wait(1s);
    BOOST_TEST(rig.model.facts().leftovers_replayed == (seeks ? 0 : 2));
    BOOST_TEST(rig.model.facts().runs_fired_before_power == (seeks ? 0 : 1));
  }
}

BOOST_AUTO_TEST_CASE(the_clock_error_adds_up) {
  ModelRig rig({.clock_error_ppm = -107});
  rig.run(ByteVector(1'000'000, 0x01));
  rig.wait(100s);
  BOOST_TEST(rig.model.unplayed_bytes() == 107);
}

BOOST_AUTO_TEST_CASE(how_often_it_is_advanced_changes_nothing) {
  tests::check_property(100, [] {
    const auto bytes =
        *rc::gen::container<ByteVector>(1500, rc::gen::element<pulse::Byte>(0x11, 0x07, 0x83, 0xf0));
    const Duration stride = 1us * *rc::gen::inRange(30, 9000);
    const Duration stop_at = stride * *rc::gen::inRange(0, 20);
    ModelRig at_once({.clock_error_ppm = 1603});
    ModelRig in_steps({.clock_error_ppm = 1603});
    for (auto [rig, step] : {std::pair(&at_once, Duration(1s)), {&in_steps, stride}}) {
      rig->run(bytes);
      rig->wait(stop_at);
      rig->model.set(Attribute::stop, 1);
      while (rig->model.true_state() == State::running) {
        rig->wait(step);
      }
    }
    RC_ASSERT(at_once.emitted == in_steps.emitted);
    RC_ASSERT(at_once.model.duty() == in_steps.model.duty());
    RC_ASSERT(std::chrono::abs(at_once.ended_after - in_steps.ended_after) < 10ns);
  });
}

BOOST_AUTO_TEST_CASE(an_unlock_during_a_run_leaves_it_dark) {
  run({0xff, 0x11, 0x11, 0x11});
  wait(100us);
  model.set(Attribute::laser_latch, 1);
  BOOST_TEST(model.get(Attribute::interlock_circuit).value == 8);
  wait(100us);
  model.set(Attribute::laser_latch, 0);
  wait(1s);
  run({0xff, 0x11});
  wait(1s);
  BOOST_CHECK(emitted == (ByteVector{0xff, 0x11, 0x01, 0x01, 0xff, 0x11}));
}

BOOST_AUTO_TEST_CASE(every_lock_and_every_open_lid_costs_a_press) {
  ModelRig rig({.has_button = true});
  const auto lights = [&](std::initializer_list<Switches> changes) {
    for (const Switches& switches : changes) {
      rig.model.set_switches(switches);
    }
    rig.run({0xff, 0x10});
    rig.wait(1ms);
    return rig.emitted.back() == 0x10;
  };
  BOOST_TEST(!lights({}));
  BOOST_TEST(lights({{.button_down = true}, {}}));
  BOOST_TEST(!lights({{.interlock_open = true}}));
  BOOST_TEST(lights({Switches{}}));
  BOOST_TEST(!lights({{.lid_closed = false}, {.button_down = true, .lid_closed = false}, {}}));
  BOOST_TEST(lights({{.button_down = true}, {}}));

  rig.model.set(Attribute::laser_latch, 1);
  BOOST_TEST(!lights({{.button_down = true}, {}}));
  rig.model.set(Attribute::laser_latch, 0);
  BOOST_TEST(!lights({}));
}

BOOST_AUTO_TEST_CASE(the_light_is_sampled_for_a_second_and_then_published) {
  run(ByteVector(12'000, 0x10));
  wait(999ms);
  BOOST_TEST(model.get(Attribute::laser_on_sampled).value == 0);
  for (const int samples : {255, 51, 0}) {
    wait(1s);
    BOOST_TEST(model.get(Attribute::laser_on_sampled).value == samples);
  }
}

BOOST_AUTO_TEST_SUITE_END()
