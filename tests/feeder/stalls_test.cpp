#include <boost/test/unit_test.hpp>

#include "rig.hpp"

namespace gfpulse::feeder {
namespace {

constexpr std::string_view whole_cut = "ff 00*2000 11*10000 00";

void start_cut(Rig& rig, Duration run_for) {
  rig.arm();
  rig.play({10'000, lit_x_plus});
  rig.run_for(run_for);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(stalls)

BOOST_AUTO_TEST_CASE(a_stall_or_a_freeze_of_150_ms_changes_no_byte) {
  for (const bool null_sink : {false, true}) {
    for (const auto hold_up : {&Rig::stall_producer, &Rig::freeze}) {
      for (const Duration at : {0ms, 4ms, 509ms, 900ms, 985ms}) {
        Rig rig({.null_sink = null_sink});
        start_cut(rig, at);
        (rig.*hold_up)(150ms);
        rig.run_for(2s);
        BOOST_TEST(outline(rig.dump) == whole_cut);
        BOOST_TEST(rig.reported<Interrupted>().empty());
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_longer_stall_ends_the_stream_dark_before_the_device_underruns) {
  for (const bool null_sink : {false, true}) {
    for (const Duration period : {5ms, 100ms}) {
      Rig rig({.options = {.tick_rate = {10'000}, .pass_period = period}, .null_sink = null_sink});
      start_cut(rig, 500ms);
      rig.stall_producer(300ms);
      rig.run_for(300ms);
      BOOST_TEST(outline(rig.dump) == "ff 00*2000 11*5100 00");
      const Interrupted report = rig.reported<Interrupted>().at(0);
      BOOST_CHECK(report.cause == Interrupted::Cause::late_producer);
      BOOST_CHECK(report.behind == 175ms);

      rig.recover();
      rig.run_for(1ms);
      BOOST_TEST(rig.reported<Settled>().at(0).played.value()[x_axis] == 5100);
      rig.play({100, lit_x_plus});
      rig.run_for(1s);
      BOOST_TEST(outline(rig.dump) == "ff 00*2000 11*5100 00 ff 00*2000 11*100 00");
      BOOST_TEST(rig.model.facts().underruns == 0);
      BOOST_TEST(rig.logged("cnc/stop 1") == 0);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_stalled_write_is_harmless_on_the_null_sink) {
  Rig rig({.null_sink = true, .write_stall = 300ms});
  Instant stalled_at;
  rig.during_write_stall = [&] { stalled_at = rig.now; };
  const Instant start = rig.now;
  start_cut(rig, 2s);
  BOOST_CHECK(stalled_at - start == 511ms);
  BOOST_TEST(outline(rig.dump) == whole_cut);
  BOOST_TEST(rig.reported<Interrupted>().empty());
}

BOOST_AUTO_TEST_CASE(a_producer_that_waited_for_room_is_not_late) {
  Rig rig({.options = {}, .null_sink = true, .write_stall = 4s});
  rig.play({1'000'000});
  rig.run_for(10s);
  BOOST_TEST(outline(rig.dump) == "ff 00*22528 01*1000000");
}

BOOST_AUTO_TEST_CASE(a_stalled_write_that_the_queue_covers_is_harmless_on_the_model) {
  Rig rig({.write_stall = 150ms});
  start_cut(rig, 2s);
  BOOST_TEST(outline(rig.dump) == whole_cut);
  BOOST_TEST(rig.model.facts().lit_ticks == 10'000);
}

BOOST_AUTO_TEST_CASE(a_stalled_write_longer_than_the_queue_is_a_reported_underrun) {
  Rig rig({.write_stall = 300ms});
  start_cut(rig, 2s);
  BOOST_TEST(rig.model.facts().underruns == 1);
  BOOST_CHECK(rig.reported<Interrupted>().at(0).cause == Interrupted::Cause::fault);
  BOOST_TEST(rig.model.locked());
  BOOST_TEST(!pulse::fires(rig.dump.back()));
  BOOST_TEST(rig.model.value_of(sink::Attribute::x_step_current) == 33);

  rig.recover();
  rig.run_for(1ms);
  BOOST_TEST(rig.reported<Settled>().at(0).played.value()[x_axis] == 5040);
  BOOST_TEST(rig.reported<PositionDoubted>().empty());
  rig.play({100});
  rig.run_for(1s);
  BOOST_TEST(rig.played_x() == 5140);
  BOOST_TEST(rig.model.facts().leftovers_replayed == 0);
}

BOOST_AUTO_TEST_CASE(a_lock_and_a_stop_go_out_while_a_write_is_stuck) {
  Rig rig({.write_stall = 100ms});
  rig.during_write_stall = [&] {
    BOOST_TEST(rig.model.light_on());
    rig.submit(Lock{});
    BOOST_TEST(rig.model.locked());
    BOOST_TEST(!rig.model.light_on());
    rig.stop();
    BOOST_TEST(rig.logged("cnc/stop 1") == 1);
  };
  start_cut(rig, 2s);
  BOOST_TEST(rig.model.facts().lit_ticks == 3110);
  BOOST_CHECK(rig.reported<Settled>().at(0).played == rig.model.facts().played.net_steps);
  BOOST_TEST(rig.reported<Interrupted>().empty());
}

BOOST_AUTO_TEST_CASE(an_underrun_that_a_stop_wipes_out_is_still_reported) {
  Rig rig;
  start_cut(rig, 500ms);
  rig.model.advance(rig.now += 300ms);
  rig.stop();
  rig.run_for(1s);
  BOOST_TEST(rig.model.facts().underruns == 1);
  BOOST_TEST(rig.reported<PositionDoubted>().size() == 1U);
  BOOST_CHECK(rig.reported<Settled>().at(0).played == rig.model.facts().played.net_steps);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace gfpulse::feeder
