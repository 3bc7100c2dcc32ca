#include <boost/test/unit_test.hpp>

#include "checks/job/pen.hpp"
#include "checks/verdicts.hpp"

namespace gfpulse::tests {
namespace {

using Modes = checks::Interruption::Modes;

BOOST_AUTO_TEST_SUITE(history)

BOOST_AUTO_TEST_CASE(overrides_widen_the_bounds_as_far_as_they_went) {
  constexpr std::string_view job = "M3 S500\nG1 X6 F660";
  Pen pen = Pen().level(69).go(160).pace(24).level(127).go(160);
  BOOST_TEST(outcome_of(pen.judge(job), "job.within-feed") == "failure");

  pen.setup.history = {.feed = {1, 2}, .power = {1, 1.5}};
  BOOST_TEST(outcome_of(pen.judge(job), "job.within-feed") == "pass");
  BOOST_TEST(outcome_of(pen.judge(job), "job.power-as-commanded") == "failure");

  pen.setup.history.power.high = 2;
  BOOST_TEST(faults_in(pen.judge(job)) == "");
}

BOOST_AUTO_TEST_CASE(a_jog_is_dark_and_takes_no_override) {
  constexpr std::string_view job = "M3 S500\n$J=G91 X1.5 F660\nG1 X3 F660";
  BOOST_TEST(faults_in(Pen().go(80).level(69).go(80).judge(job)) == "");
  BOOST_TEST(failing_line(Pen().level(69).go(160).judge(job), "job.fire-only-in-cuts") == 2);

  Pen hasty = Pen().pace(24).go(80).level(69).go(80);
  hasty.setup.history.feed.high = 2;
  BOOST_TEST(failing_line(hasty.judge(job), "job.within-feed") == 2);
}

BOOST_AUTO_TEST_CASE(a_closed_gate_excuses_darkness_there_and_never_excess) {
  constexpr std::string_view job = "M3 S500\nG1 X6 F660";
  const auto gated = [&](int level_behind_gate, int dark_steps_after) {
    Pen pen = Pen().level(69).go(80);
    const std::int64_t from = pen.offset();
    pen.setup.history.excused = {{from, pen.level(level_behind_gate).go(80).offset()}};
    return pen.level(0).go(dark_steps_after).level(69).go(160 - dark_steps_after).judge(job);
  };
  BOOST_TEST(faults_in(gated(0, 0)) == "");
  BOOST_TEST(outcome_of(gated(0, 20), "job.cuts-lit") == "failure");
  BOOST_TEST(outcome_of(gated(127, 0), "job.no-overdose") == "failure");
}

BOOST_AUTO_TEST_CASE(after_an_interruption_the_job_goes_on_from_the_head) {
  constexpr std::string_view job = "G91 M3 S500\nG1 X6 F660\nY6\nG1 X1.5 F660";
  const auto interrupted = [&](Modes modes, int level, int steps) {
    Pen pen = Pen().level(69).go(40).level(0).wait(1);
    pen.setup.history.interruptions = {{pen.offset(), 3, modes}};
    return pen.hold().level(level).go(steps).judge(job);
  };
  BOOST_TEST(faults_in(interrupted(Modes::kept, 69, 80)) == "");
  BOOST_TEST(faults_in(interrupted(Modes::laser_off, 0, 80)) == "");
  BOOST_TEST(faults_in(interrupted(Modes::reset, 0, 40)) == "");
  BOOST_TEST(failing_line(interrupted(Modes::reset, 69, 40), "job.fire-only-in-cuts") == 4);
  BOOST_TEST(failing_line(interrupted(Modes::kept, 69, 40), "job.ends-at-last-point") == 4);
}

BOOST_AUTO_TEST_CASE(homing_renames_the_place_where_the_head_stands) {
  Pen pen = Pen().go(80);
  pen.setup.history.interruptions = {{pen.offset(), 1, Modes::kept, Point{}}};
  BOOST_TEST(faults_in(pen.go(80).judge("G0 X1.5\nG0 X1.5")) == "");
}

BOOST_AUTO_TEST_CASE(an_interruption_may_end_the_stream) {
  Pen pen = Pen().go(40);
  pen.setup.history.interruptions = {{pen.offset() + 1, 2}};
  BOOST_TEST(faults_in(pen.judge("G0 X6\nY6")) == "");
}

BOOST_AUTO_TEST_CASE(two_holds_within_a_step_must_be_declared_and_excuse_no_leak) {
  constexpr std::string_view job = "M3 S500\nG1 X3 F660";
  const auto held_twice = [&](int holds, int lit_ticks) {
    Pen pen = Pen(config::PowerModel::density).level(69).go(80).hold().wait(lit_ticks).hold().go(80);
    pen.setup.history.holds = holds;
    return outcome_of(pen.judge(job), "stream.fire-near-step");
  };
  BOOST_TEST(held_twice(0, 30) == "failure");
  BOOST_TEST(held_twice(2, 30) == "pass");
  BOOST_TEST(held_twice(2, 2000) == "failure");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace gfpulse::tests
