#include "feeder/latch.hpp"

#include <boost/test/unit_test.hpp>
#include <future>
#include <thread>

#include "rig.hpp"

// NOLINTNEXTLINE(modernize-concat-nested-namespaces): the inner one is the suite macro's
namespace gfpulse::feeder {

BOOST_AUTO_TEST_SUITE(the_latch_and_the_gate)

BOOST_AUTO_TEST_CASE(fire_needs_a_valid_permit_and_an_unlocked_latch) {
  const auto dump_after = [](auto spoil) {
    Rig rig({.null_sink = true});
    rig.arm();
    rig.play({1000, lit_x_plus, {{600, 0x1f}}});
    rig.run_for(49ms);
    spoil(rig);
    rig.run_for(1s);
    return outline(rig.dump);
  };
  const std::string darkened = "ff 00*2000 11*490 01*110 9f 01*400";
  BOOST_TEST(dump_after([](Rig& rig) { rig.queue.valid_permit = 0; }) == darkened);
  BOOST_TEST(dump_after([](Rig& rig) { rig.queue.valid_permit = 2; }) == darkened);
  BOOST_TEST(dump_after([](Rig& rig) { rig.submit(Lock{}); }) == darkened);
}

BOOST_AUTO_TEST_CASE(an_unlock_alone_permits_nothing) {
  Rig rig;
  rig.submit(Unlock{1});
  rig.play({1000, lit_x_plus});
  rig.run_for(1s);
  BOOST_TEST(outline(rig.dump) == "ff 00*2000 01*1000");
}

BOOST_AUTO_TEST_CASE(a_write_that_is_tried_again_is_gated_again) {
  Rig rig;
  rig.arm();
  rig.play({1000, lit_x_plus});
  rig.run_for(49ms);
  rig.model.inject(sink::Refusal{sink::DeviceCall::write, sink::Error::not_enough_memory, 5});
  rig.run_for(8ms);
  rig.queue.valid_permit = 0;
  rig.run_for(1s);
  BOOST_TEST(outline(rig.dump) == "ff 00*2000 11*490 01*510");
}

BOOST_AUTO_TEST_CASE(the_log_holds_the_latch_writes_that_matter) {
  Rig rig;
  rig.run_for(1ms);
  rig.submit(Lock{});
  rig.arm();
  rig.arm();
  rig.submit(Lock{});
  rig.submit(Finish{});
  rig.run_for(1s);
  BOOST_TEST(rig.latch_log == (Lines{"unlock", "unlock-skipped", "lock"}), boost::test_tools::per_element());
  BOOST_TEST(rig.reported<Unlocked>().at(1).generation == 2);
}

BOOST_AUTO_TEST_CASE(an_unlock_that_a_lock_overtakes_is_never_written) {
  Rig rig;
  rig.submit(Unlock{1});
  rig.submit(Lock{});
  rig.run_for(1s);
  BOOST_TEST(rig.logged("cnc/laser_latch 0") == 0);
  BOOST_TEST(rig.reported<Unlocked>().empty());
}

BOOST_AUTO_TEST_CASE(a_lock_that_lands_just_ahead_of_the_unlock_is_written_again) {
  sink::DeviceModel model({});
  std::function<void()> on_unlock;
  sink::Tap tap(model, {.latch_log = [&](std::string_view word) {
                  if (word == "unlock") {
                    on_unlock();
                  }
                }});
  Latch latch(tap);
  on_unlock = [&] {
    latch.lock();
    model.set(sink::Attribute::laser_latch, 0);
  };
  latch.ask_to_unlock({1}, latch.ticket());
  BOOST_TEST(!latch.try_unlock({}, true).has_value());
  BOOST_TEST(model.locked());
  BOOST_TEST(!latch.held_unlocked());
}

BOOST_AUTO_TEST_CASE(an_unlock_gets_three_tries) {
  for (const std::int64_t failures : {2, 3}) {
    Rig rig;
    rig.run_for(1ms);
    rig.refuse(sink::Attribute::laser_latch, failures);
    rig.submit(Unlock{7});
    rig.run_for(19ms);
    BOOST_TEST(rig.reported<Unlocked>().empty());
    rig.run_for(1ms);
    BOOST_TEST(rig.reported<Unlocked>().at(0).succeeded == (failures == 2));
    BOOST_TEST(rig.model.locked() == (failures == 3));
  }
}

BOOST_AUTO_TEST_CASE(a_lock_is_tried_again_and_an_unlock_waits_for_it) {
  Rig rig;
  rig.arm();
  rig.refuse(sink::Attribute::laser_latch, 2);
  rig.submit(Lock{});
  rig.submit(Unlock{2});
  rig.run_for(2s);
  BOOST_TEST(rig.latch_log == (Lines{"unlock", "lock-failed", "lock-failed", "lock", "unlock"}),
             boost::test_tools::per_element());
  BOOST_TEST(rig.reported<Interrupted>().empty());
}

BOOST_AUTO_TEST_CASE(a_latch_that_will_not_lock_stops_the_device_and_is_never_given_up) {
  Rig rig;
  rig.arm();
  rig.play({10'000, lit_x_plus});
  rig.run_for(500ms);
  rig.refuse(sink::Attribute::laser_latch, sink::Refusal::always);
  rig.submit(Lock{});
  rig.run_for(20ms);
  BOOST_TEST(!rig.model.light_on());
  rig.recover();
  rig.submit(Unlock{2});
  rig.run_for(5s);
  BOOST_TEST(rig.reported<Interrupted>().size() == 1U);
  BOOST_TEST(!rig.reported<Unlocked>().at(1).succeeded);
  rig.model.inject(sink::Mishap::mend);
  rig.run_for(1s);
  BOOST_TEST(rig.model.locked());
}

BOOST_AUTO_TEST_CASE(stray_light_is_reported_once_and_a_jobs_own_light_never) {
  Rig rig({.options = {.tick_rate = {10'000}, .watches_emission = true}});
  rig.arm();
  rig.play({50'000, lit_x_plus});
  rig.run_for(4010ms);
  rig.submit(Lock{});
  rig.run_for(10s);
  BOOST_TEST(rig.reported<Emission>().empty());

  const auto locks = rig.logged("cnc/laser_latch 1");
  rig.model.inject(sink::Mishap::stray_light);
  rig.run_for(2s);
  BOOST_TEST(rig.logged("cnc/laser_latch 1") == locks + 1);
  rig.run_for(10s);
  BOOST_TEST(rig.reported<Emission>().size() == 1U);
}

BOOST_AUTO_TEST_CASE(another_thread_locks_and_stops_while_the_feeder_is_inside_a_write) {
  std::promise<void> stuck;
  std::promise<void> released;
  std::atomic<int> attribute_writes = 0;
  std::int64_t bytes_written = 0;
  sink::NullSink null;
  sink::Tap tap(null, {.dump = [&](pulse::Bytes bytes) { bytes_written += std::ssize(bytes); },
                       .attribute_log = [&](std::string_view) { ++attribute_writes; },
                       .write_stall = 1s,
                       .block =
                           [&](Duration) {
                             stuck.set_value();
                             released.get_future().wait();
                           }});
  TickQueue queue;
  queue.mark(0, Mark::Kind::begin);
  queue.ticks.push(200'000);
  Feeder feeder({}, {}, tap, queue);
  std::thread thread([&] {
    for (const Duration now : {0s, 0s, 1s, 1s}) {
      feeder.advance(Instant(now));
    }
  });
  stuck.get_future().wait();
  const int before = attribute_writes;
  feeder.submit(Instant(1s), Lock{});
  feeder.submit(Instant(1s), Stop{});
  BOOST_TEST(attribute_writes == before + 2);
  released.set_value();
  thread.join();
  BOOST_TEST(std::holds_alternative<Pace>(feeder.next_report().value()));
  BOOST_TEST(std::holds_alternative<Settled>(feeder.next_report().value()));
  // The pad, the half second before the stall, and the write that was stuck.
  BOOST_TEST(bytes_written < 22'528 + 56'320 + 2000);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace gfpulse::feeder
