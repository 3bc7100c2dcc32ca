// Something happens between two of the feeder's calls, or in a phase that lasts only a moment.
#include <boost/test/unit_test.hpp>

#include "rig.hpp"

namespace gfpulse::feeder {
namespace {

struct Racing : Rig {
  // The last tick is written after 10 ms, and played after 210 ms.
  void drain_a_move() {
    play({100});
    run_for(50ms);
  }

  void play_out_before_the_next_write() {
    interposer.before_next_write([this] {
      now += 20ms;
      model.advance(now);
    });
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(races, Racing)

BOOST_AUTO_TEST_CASE(a_stop_that_lands_just_ahead_of_the_run_is_written_again) {
  interposer.before_next_set(sink::Attribute::run, [this] { stop(); });
  play({10'000});
  run_for(1s);
  BOOST_TEST(logged("cnc/stop 1") == 2);
  BOOST_CHECK(run_ends == std::vector{sink::RunEnd::ramped});
  BOOST_TEST(reported<Settled>().at(0).played.value()[x_axis] == 0);
}

BOOST_AUTO_TEST_CASE(a_stop_that_comes_during_an_unlock_lets_no_run_start) {
  run_for(1ms);
  interposer.before_next_set(sink::Attribute::laser_latch, [this] { stop(); });
  play({100});
  arm();
  run_for(1s);
  BOOST_TEST(dump.empty());
  BOOST_TEST(reported<Settled>().size() == 1U);
}

BOOST_AUTO_TEST_CASE(a_write_that_fails_under_a_stop_is_no_fault) {
  play({10'000});
  run_for(300ms);
  interposer.before_next_write([this] {
    stop();
    refuse(sink::DeviceCall::write);
  });
  run_for(1s);
  BOOST_TEST(reported<Interrupted>().empty());
  BOOST_TEST(reported<Settled>().at(0).played.value()[x_axis] == played_x());
}

BOOST_AUTO_TEST_CASE(a_run_that_started_although_it_was_refused_goes_on) {
  interposer.before_next_set(sink::Attribute::run, [this] { model.set(sink::Attribute::run, 1); });
  play({100});
  run_for(1s);
  BOOST_TEST(reported<Interrupted>().empty());
  BOOST_TEST(played_x() == 100);
}

BOOST_AUTO_TEST_CASE(a_pad_that_comes_just_too_late_is_taken_back) {
  play({100});
  run_for(200ms);
  play_out_before_the_next_write();
  play({100});
  run_for(1s);
  BOOST_TEST(reported<Interrupted>().empty());
  BOOST_TEST(model.facts().runs == 2);
  BOOST_TEST(model.facts().played.ticks == 2 * 2100);
}

BOOST_AUTO_TEST_CASE(a_late_pad_that_cannot_be_taken_back_is_a_fault) {
  play({100});
  run_for(200ms);
  play_out_before_the_next_write();
  refuse(sink::DeviceCall::seek);
  play({100});
  run_for(1s);
  BOOST_TEST(reported<Interrupted>().size() == 1U);
  BOOST_TEST(played_x() == 100);
}

BOOST_AUTO_TEST_CASE(a_foreign_halt_just_ahead_of_a_pad_is_a_fault) {
  play({1000});
  run_for(250ms);
  interposer.before_next_write([this] { model.set(sink::Attribute::halt, 1); });
  play({100});
  run_for(1s);
  BOOST_TEST(reported<Interrupted>().at(0).detail.starts_with("residue"));
  BOOST_TEST(played_x() == 500);
}

BOOST_AUTO_TEST_CASE(a_state_that_cannot_be_read_after_a_pad_is_a_fault) {
  drain_a_move();
  interposer.before_next_write([this] { refuse(sink::Attribute::state); });
  play({100});
  run_for(1s);
  BOOST_TEST(reported<Interrupted>().at(0).detail.starts_with("cnc/state"));
}

BOOST_AUTO_TEST_CASE(a_run_that_is_seen_too_late_waits_for_the_last_one_to_play_out) {
  play({100});
  run_for(20ms);
  play({100});
  freeze(160ms);
  run_for(1s);
  BOOST_TEST(outline(dump) == "ff 00*2000 01*100 ff 00*2000 01*100");
  BOOST_TEST(model.facts().runs == 2);
}

BOOST_AUTO_TEST_CASE(an_end_that_is_seen_ahead_of_its_ticks_does_not_cut_the_run_short) {
  play({10'000});
  run_for(100ms);
  stall_producer(1s);
  queue.mark(10, Mark::Kind::end);
  run_for(100ms);
  BOOST_TEST(log_of("cnc/streaming").back() == "1");
  std::ranges::fill(queue.ticks.writable().first(10), x_plus);
  queue.ticks.push(10);
  run_for(500ms);
  BOOST_TEST(reported<Played>().size() == 1U);
  BOOST_TEST(played_x() == queue.ticks.pushed());
}

BOOST_AUTO_TEST_CASE(each_of_two_stops_is_answered) {
  play({10'000});
  run_for(300ms);
  stop();
  run_for(20ms);
  stop();
  run_for(1s);
  BOOST_TEST(reported<Settled>().size() == 2U);
  BOOST_TEST(reported<Settled>().back().played.value()[x_axis] == played_x());
}

BOOST_AUTO_TEST_CASE(a_recovery_that_nothing_called_for_stops_the_device) {
  play({10'000});
  run_for(300ms);
  recover();
  run_for(1s);
  BOOST_TEST(logged("cnc/stop 1") == 1);
  BOOST_TEST(reported<Settled>().at(0).played.value()[x_axis] == played_x());
}

BOOST_AUTO_TEST_CASE(a_finish_lets_a_stop_settle_first) {
  play({10'000});
  run_for(300ms);
  stop();
  submit(Finish{});
  run_for(1s);
  BOOST_TEST(logged("cnc/stop 1") == 1);
  BOOST_TEST(reported<Settled>().size() == 1U);
  BOOST_CHECK(std::holds_alternative<Finished>(reports.back()));
}

BOOST_AUTO_TEST_CASE(a_finish_plays_out_what_is_written_and_starts_nothing) {
  drain_a_move();
  submit(Finish{});
  play({100});
  submit(Unlock{1});
  run_for(1s);
  BOOST_TEST(reported<Finished>().size() == 1U);
  submit(Unlock{2});
  freeze(1s);
  BOOST_TEST(played_x() == 100);
  BOOST_TEST(logged("cnc/laser_latch 0") == 0);
  BOOST_TEST(model.value_of(sink::Attribute::x_step_current) == 33);
}

BOOST_AUTO_TEST_CASE(a_fault_does_not_keep_a_finish_from_ending) {
  drain_a_move();
  submit(Finish{});
  run_for(10ms);
  model.inject(sink::Mishap::driver_fault);
  run_for(3s);
  BOOST_TEST(reported<Interrupted>().size() == 1U);
  BOOST_TEST(reported<Finished>().size() == 1U);
  BOOST_TEST(model.locked());
}

BOOST_AUTO_TEST_CASE(an_underrun_just_ahead_of_settling_is_cleared_and_reported) {
  play({10'000});
  run_for(300ms);
  refuse(sink::Attribute::stop, 3);
  now += 300ms;
  model.advance(now);
  stop();
  run_for(1s);
  BOOST_CHECK(model.true_state() == sink::State::idle);
  BOOST_TEST(reported<PositionDoubted>().size() == 1U);
  BOOST_TEST(reported<Settled>().at(0).played.value()[x_axis] == played_x());
}

BOOST_AUTO_TEST_CASE(a_driver_fault_during_a_stop_puts_the_position_in_doubt) {
  play({10'000});
  run_for(300ms);
  stop();
  run_for(20ms);
  model.inject(sink::Mishap::driver_fault);
  run_for(1s);
  BOOST_TEST(reported<PositionDoubted>().size() == 1U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace gfpulse::feeder
