// One script, rerun with a failure at each call that it makes.
#include <boost/test/unit_test.hpp>

#include "rig.hpp"

namespace gfpulse::feeder {
namespace {

// A slow tick and a long pass keep each of some thousands of runs cheap.
const Setup brief_setup{.options = {.tick_rate = {1000}, .pass_period = 100ms, .watches_emission = true}};

class Script {
 public:
  explicit Script(const std::optional<sink::Refusal>& refusal) {
    if (refusal) {
      rig.model.inject(*refusal);
    }
    rig.run_for(50ms);
    perform({100}, 150ms);
    perform({100}, 150ms);
    rig.arm();
    rig.run_for(30ms);
    perform({200, lit_x_plus, {{50, 60}}}, 600ms);
    perform({1000, lit_x_plus}, 300ms);
    rig.submit(Lock{});
    rig.stop();
    settle();
    rig.arm();
    rig.run_for(30ms);
    perform({1000, lit_x_plus}, 300ms);
    rig.submit(Finish{});
    rig.run_for(3s);
  }

  Rig rig{brief_setup};
  bool positions_agree = true;
  bool always_settled = true;

 private:
  // As a controller does, it acknowledges an interruption before it moves again.
  void perform(const Move& move, Duration duration) {
    if (const std::size_t count = rig.reported<Interrupted>().size(); count > acknowledged_) {
      acknowledged_ = count;
      rig.recover();
      settle();
    }
    rig.play(move);
    rig.run_for(duration);
  }

  void settle() {
    const std::size_t before = rig.reported<Settled>().size();
    rig.run_for(2100ms);
    if (const auto all = rig.reported<Settled>(); all.size() > before) {
      const Steps& truth = rig.model.facts().played.net_steps;
      positions_agree = positions_agree && all.back().played.value_or(truth) == truth;
    } else {
      always_settled = always_settled && rig.feeder.start_failure().has_value();
    }
  }

  std::size_t acknowledged_ = 0;
};

bool ends_soundly(const Script& script) {
  const Rig& rig = script.rig;
  const sink::Facts& facts = rig.model.facts();
  const std::size_t losses_told = rig.reported<Interrupted>().size() + rig.reported<PositionDoubted>().size();
  return rig.reported<Finished>().size() == 1 && rig.model.locked() && !rig.model.light_on() &&
         rig.model.true_state() != sink::State::running && facts.dead_man_trips == 0 &&
         facts.runs_fired_before_power == 0 && facts.leftovers_replayed == 0 &&
         facts.power_bytes_discarded == 0 && (facts.underruns == 0 || losses_told > 0) &&
         script.positions_agree && script.always_settled;
}

// Whether the script makes the call more than `count` times.
bool makes_more_calls(sink::Call call, std::int64_t count) {
  const Script script(sink::Refusal{call, sink::Error::timed_out, 1, count});
  return script.rig.model.facts().calls_refused > 0;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(refusals)

BOOST_AUTO_TEST_CASE(the_script_itself_runs_clean) {
  const Script script(std::nullopt);
  BOOST_TEST(ends_soundly(script));
  BOOST_TEST(script.rig.reported<Interrupted>().empty());
  BOOST_TEST(script.rig.model.facts().runs == 4);
  BOOST_TEST(script.rig.model.facts().lit_ticks == 400);
}

BOOST_AUTO_TEST_CASE(each_errno_at_each_call_ends_dark_and_locked) {
  int scripts = 0;
  for (const sink::Call call : sink::all_calls()) {
    for (std::int64_t after = 0; makes_more_calls(call, after); ++after) {
      for (const sink::Error error : sink::all_errors()) {
        for (const std::int64_t times : {std::int64_t{1}, sink::Refusal::always}) {
          const sink::Refusal refusal{call, error, times, after};
          const Script script(refusal);
          const ByteVector& dump = script.rig.dump;
          const bool can_write = times == 1 || call != sink::Call(sink::DeviceCall::write);
          BOOST_TEST(ends_soundly(script), to_text(refusal));
          BOOST_TEST((!can_write || dump.empty() || !pulse::fires(dump.back())), to_text(refusal)
                                                                                     << " ends lit");
          // Closing the device locks it too, so look for the feeder's own write.
          const bool can_lock = times == 1 || call != sink::Call(sink::Attribute::laser_latch);
          const Lines& latch_log = script.rig.latch_log;
          BOOST_TEST((!can_lock || latch_log.empty() || latch_log.back() == "lock"), to_text(refusal));
          ++scripts;
        }
      }
    }
  }
  BOOST_TEST_MESSAGE(scripts << " scripts");
  BOOST_TEST(scripts > 3000);
}

BOOST_AUTO_TEST_CASE(a_write_that_is_refused_for_now_changes_no_byte) {
  const Script clean(std::nullopt);
  for (const char* fault : {"write EINTR 3 after 0", "write EINTR 3 after 2", "write EINTR 200 after 7",
                            "write ENOMEM 20 after 7", "write EAGAIN 20 after 7"}) {
    const Script script(std::get<sink::Refusal>(sink::parse_fault(fault).value()));
    BOOST_TEST(script.rig.model.facts().calls_refused >= 3);
    BOOST_TEST(outline(script.rig.dump) == outline(clean.rig.dump), fault);
  }
}

BOOST_AUTO_TEST_CASE(a_write_is_given_up_after_250_more_tries) {
  Rig rig;
  rig.model.inject(
      sink::Refusal{sink::DeviceCall::write, sink::Error::not_enough_memory, sink::Refusal::always});
  rig.play({100});
  rig.run_for(499ms);
  BOOST_TEST(rig.reported<Interrupted>().empty());
  rig.run_for(1ms);
  BOOST_TEST(rig.reported<Interrupted>().size() == 1U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace gfpulse::feeder
