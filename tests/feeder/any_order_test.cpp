// Commands, stalls and mishaps in any order and at any instant.
#include "property.hpp"
#include "rig.hpp"

namespace gfpulse::feeder {
namespace {

class Session {
 public:
  explicit Session(std::int64_t ppm)
      : rig({.options = {.tick_rate = {2000}}, .model = {.clock_error_ppm = ppm}}) {}

  void act(int choice, int amount) {
    switch (choice) {
      case 0:
        rig.arm();
        break;
      case 1:
        rig.submit(Lock{});
        break;
      case 2:
        rig.stop();
        await_settled();
        break;
      case 3:
        rig.stall_producer(1ms * amount);
        break;
      case 4:
        rig.freeze(1ms * amount);
        break;
      case 5:
        tampered_ = true;
        rig.model.inject(amount % 2 == 0 ? sink::Mishap::foreign_stop : sink::Mishap::driver_fault);
        break;
      default:
        rig.play({amount, lit_x_plus, {{amount / 2, amount % 128}}});
    }
  }

  void wait(Duration duration) {
    rig.run_for(duration);
    // The depth is 400 ticks. A foreign stop slows the device, unseen until its ramp has ended.
    RC_ASSERT(tampered_ || rig.model.unplayed_bytes() < 400 + 50);
    if (rig.reported<Interrupted>().size() > interruptions_) {
      rig.recover();
      await_settled();
    }
  }

  void await_settled() {
    const std::size_t before = rig.reported<Settled>().size();
    rig.model.inject(sink::Mishap::mend);
    rig.run_for(400ms);
    tampered_ = false;
    interruptions_ = rig.reported<Interrupted>().size();
    RC_ASSERT(rig.reported<Settled>().size() == before + 1);
    RC_ASSERT(rig.reported<Settled>().back().played.value() == rig.model.facts().played.net_steps);
    const std::size_t losses_told = interruptions_ + rig.reported<PositionDoubted>().size();
    RC_ASSERT(rig.model.facts().underruns <= static_cast<std::int64_t>(losses_told));
  }

  Rig rig;

 private:
  std::size_t interruptions_ = 0;
  bool tampered_ = false;
};

}  // namespace

BOOST_AUTO_TEST_CASE(any_order_of_events_keeps_the_stream_sound_and_ends_in_a_machine_that_cuts) {
  tests::check_property(1500, [] {
    Session session(*rc::gen::element(-2000, 0, 2000));
    Rig& rig = session.rig;
    const auto up_to = [](int limit) { return rc::gen::resize(100, rc::gen::inRange(0, limit)); };
    for (const auto& [choice, amount, pause] : *rc::gen::container<std::vector<std::tuple<int, int, int>>>(
             rc::gen::tuple(up_to(12), up_to(300), up_to(500)))) {
      session.act(choice, amount);
      session.wait(1us * pause * pause);
    }
    rig.stop();
    session.await_settled();

    const Ticks lit_before = rig.model.facts().lit_ticks;
    rig.arm();
    rig.play({100, lit_x_plus});
    rig.run_for(1s);
    const sink::Facts& facts = rig.model.facts();
    RC_ASSERT(facts.lit_ticks == lit_before + 100);
    RC_ASSERT(facts.runs_fired_before_power + facts.leftovers_replayed + facts.power_bytes_discarded == 0);
    const auto both_power = [](pulse::Byte a, pulse::Byte b) { return pulse::is_power(a & b); };
    RC_ASSERT(std::ranges::adjacent_find(rig.dump, both_power) == rig.dump.end());
  });
}

}  // namespace gfpulse::feeder
