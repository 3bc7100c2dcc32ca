#include <boost/test/unit_test.hpp>
#include <cmath>
#include <numbers>

#include "checks/job/pen.hpp"
#include "checks/verdicts.hpp"

namespace gfpulse::tests {
namespace {

BOOST_AUTO_TEST_SUITE(path)

BOOST_AUTO_TEST_CASE(a_rapid_that_retraces_a_cut_is_told_from_it) {
  constexpr std::string_view job = "M3 S500\nG1 X1.5 F660\nG0 X0\nG1 X1.5";
  BOOST_TEST(faults_in(Pen().level(69).go(80).level(0).go(-80).level(69).go(80).judge(job)) == "");

  const checks::Judgement lit_back = Pen().level(69).go(80).go(-80).go(80).judge(job);
  BOOST_TEST(failing_line(lit_back, "job.fire-only-in-cuts") == 3);
  BOOST_TEST(lit_back["job.fire-only-in-cuts"].findings.count == 1);
}

BOOST_AUTO_TEST_CASE(a_head_that_goes_back_over_its_cut_has_left_the_path) {
  const auto going_back = [](int steps) {
    return Pen().level(69).go(60).go(-steps).go(steps + 20).judge("M3 S500\nG1 X1.5 F660");
  };
  BOOST_TEST(outcome_of(going_back(2), "job.stays-on-path") == "pass");
  BOOST_TEST(failing_line(going_back(7), "job.stays-on-path") == 2);
  BOOST_TEST(mentions(going_back(50), "job.stays-on-path", "turns back"));
}

// 40 steps, then `times` one back and one forth, then 40 more.
Pen shivering(int times) {
  Pen pen;
  pen.level(69).go(40);
  for (int done = 0; done < times; ++done) {
    pen.go(-1).go(1);
  }
  return pen.go(40);
}

BOOST_AUTO_TEST_CASE(a_head_that_shivers_on_one_spot_has_left_the_path) {
  for (const char* job : {"M3 S500\nG1 X1.5 F660", "M3 S500\nG1 X0.75 F660\nX1.5"}) {
    BOOST_TEST(outcome_of(shivering(2).judge(job), "job.stays-on-path") == "pass");
    BOOST_TEST(mentions(shivering(10).judge(job), "job.stays-on-path", "shivers"));
  }
}

BOOST_AUTO_TEST_CASE(a_job_that_trembles_on_the_edge_of_a_step_may_make_the_head_shiver) {
  std::string job = "M3 S500\nG1 X0.741 F660\n";  // 39.52 steps.
  for (int done = 0; done < 20; ++done) {
    job += "X0.7407\nX0.741\n";
  }
  BOOST_TEST(outcome_of(shivering(20).judge(job + "X1.5"), "job.stays-on-path") == "pass");
}

BOOST_AUTO_TEST_CASE(a_finding_names_its_byte_tick_time_place_and_line) {
  Pen pen;
  pen.setup.start_mm = {15, 30, 0};
  const checks::Judgement judgement = pen.go(40).level(69).go(40).judge("(first)\r\nG0 X16.5 ; travel\r\n");
  const checks::Finding& finding = judgement["job.fire-only-in-cuts"].findings.kept.at(0);
  BOOST_TEST(finding.place->offset == 40 * 48 + 2);
  BOOST_TEST(finding.place->tick == 40 * 48);
  BOOST_TEST(finding.place->seconds == 40 * 48 / 28160.0);
  BOOST_TEST(finding.place->position_mm[x_axis] == 15.75);
  BOOST_TEST(finding.place->position_mm[y_axis] == 30);
  BOOST_TEST(finding.line->number == 2);
  BOOST_TEST(finding.line->text == "G0 X16.5 ; travel");
}

BOOST_AUTO_TEST_CASE(another_controller_may_round_a_corner_or_a_reversal_to_the_next_step) {
  constexpr std::string_view job = "M3 S500\nG1 X1.5 F660\nG0 X0.75\nG1 Y0.75\nG0 X0 Y0";
  for (const int off : {-1, 1}) {
    Pen pen;
    pen.level(69)
        .go(80 + off)
        .level(0)
        .go(-40 - 2 * off)
        .level(69)
        .go(0, 40 + off)
        .level(0)
        .go(off - 40, -40 - off);
    BOOST_TEST(faults_in(pen.judge(job)) == "");
  }
}

BOOST_AUTO_TEST_CASE(a_step_of_other_rounding_does_not_skip_a_knot_of_tiny_moves) {
  // In steps: to (40, 0), (41, -2), (39, -1), (39, 1), (40, 1), (38, 3) and away. The second is rounded to
  // (42, -2).
  constexpr std::string_view job =
      "G0 X0.75\nX0.7781 Y-0.0375\nX0.7313 Y-0.0188\nY0.0188\nX0.75\nX0.7125 Y0.0563\nY0.8063";
  BOOST_TEST(
      faults_in(Pen().go(40).go(1, -1).go(1).go(0, -1).go(-3, 1).go(0, 2).go(1).go(-2, 2).go(0, 40).judge(
          job)) == "");
}

BOOST_AUTO_TEST_CASE(a_cut_with_no_step_may_have_one_elsewhere_if_it_lies_near_the_edge_between_two) {
  const auto with_hot_speck = [](std::string_view job) {
    return Pen().level(23).go(40).level(127).go(1).level(23).go(39).judge(job);
  };
  // In steps, the speck runs from 40.05 to 40.4, and then only to 40.2.
  BOOST_TEST(faults_in(with_hot_speck("M3 S100\nG1 X0.751 F660\nX0.7575 S1000\nX1.5 S100")) == "");
  BOOST_TEST(failing_line(with_hot_speck("M3 S100\nG1 X0.751 F660\nX0.7537 S1000\nX1.5 S100"),
                          "job.power-as-commanded") == 4);
}

BOOST_AUTO_TEST_CASE(a_corner_taken_early_or_late_is_blamed_on_the_move_into_it) {
  for (const int off : {-10, 10}) {
    const checks::Judgement judgement =
        Pen().go(0, 40).go(80 + off).go(0, 80).go(-80 - off).judge("G0 Y0.75\nX1.5\nY2.25\nX0");
    BOOST_TEST(failing_line(judgement, "job.stays-on-path") == 2);
    BOOST_TEST(outcome_of(judgement, "job.fire-only-in-cuts") == "error");
  }
}

BOOST_AUTO_TEST_CASE(moves_with_no_step_and_refused_lines_are_passed_over) {
  const checks::Judgement judgement =
      Pen().go(80).judge("M3 S500\nG1 X0 F660\nG1 X0.004\nG1 X9 M999\nG0 X1.5\nG1 X1.504");
  BOOST_TEST(failing_line(judgement, "job.lines-accepted") == 4);
  BOOST_TEST(checks::count(judgement.cases).failures == 1);
  BOOST_TEST(checks::count(judgement.cases).errors == 0);
}

BOOST_AUTO_TEST_CASE(a_full_circle_may_be_cut_into_other_chords_but_not_left_out) {
  constexpr std::string_view job = "G2 X0 Y0 I3 J0 F940";
  const auto circle = [](int sides, double radius_steps) {
    Pen pen;
    long x = 0;
    long y = 0;
    for (int side = 1; side <= sides; ++side) {
      const double angle = 2 * std::numbers::pi * side / sides;
      const long next_x = std::lround(radius_steps * (1 - std::cos(angle)));
      const long next_y = std::lround(radius_steps * std::sin(angle));
      pen.go(static_cast<int>(next_x - std::exchange(x, next_x)),
             static_cast<int>(next_y - std::exchange(y, next_y)));
    }
    return pen;
  };
  BOOST_TEST(faults_in(circle(91, 160).judge(job)) == "");
  BOOST_TEST(faults_in(circle(307, 160).judge(job)) == "");
  BOOST_TEST(failing_line(circle(12, 160).judge(job), "job.stays-on-path") == 1);
  BOOST_TEST(failing_line(Pen().wait(9).judge(job), "job.ends-at-last-point") == 1);
}

BOOST_AUTO_TEST_CASE(the_lens_takes_its_own_steps_and_no_others) {
  constexpr std::string_view job = "M3 S500\nG1 Z1 F300\nG1 X1.5 F660";
  BOOST_TEST(faults_in(Pen().pace(2000).go(0, 0, 3).pace(48).level(69).go(80).judge(job)) == "");
  BOOST_TEST(failing_line(Pen().pace(2000).go(0, 0, 4).judge(job), "job.stays-on-path") == 2);
  BOOST_TEST(failing_line(Pen().pace(2000).level(69).go(0, 0, 3).pace(48).go(80).judge(job),
                          "job.fire-only-in-cuts") == 2);
}

BOOST_AUTO_TEST_CASE(a_stream_must_end_with_its_job) {
  constexpr std::string_view job = "G0 X1.5\nY1.5\nX0\nY0";
  BOOST_TEST(failing_line(Pen().go(80).go(0, 50).judge(job), "job.ends-at-last-point") == 2);
  BOOST_TEST(failing_line(Pen().go(80).go(0, 80).go(-80).go(0, -79).judge(job), "job.ends-at-last-point") ==
             4);
  BOOST_TEST(failing_line(Pen().go(80).go(0, 80).go(-80).go(0, -80).go(9).judge(job), "job.stays-on-path") ==
             4);
}

BOOST_AUTO_TEST_CASE(each_move_is_held_to_its_own_feed) {
  constexpr std::string_view job = "G1 X3 F1320\nX6 F660";
  BOOST_TEST(faults_in(Pen().pace(24).go(160).pace(48).go(160).judge(job)) == "");
  BOOST_TEST(failing_line(Pen().pace(24).go(160).pace(44).go(160).judge(job), "job.within-feed") == 2);
}

BOOST_AUTO_TEST_CASE(a_job_that_fires_nothing_passes_without_a_pass_for_the_beam) {
  const checks::Judgement judgement = Pen().go(80).judge("G0 X1.5");
  BOOST_TEST(judgement.passed());
  BOOST_TEST(outcome_of(judgement, "job.fire-only-in-cuts") == "pass");
  BOOST_TEST(outcome_of(judgement, "job.cuts-lit") == "skipped");
  BOOST_TEST(outcome_of(judgement, "job.no-overdose") == "skipped");
}

BOOST_AUTO_TEST_CASE(the_verdict_does_not_depend_on_how_the_stream_arrives) {
  Pen pen;
  pen.level(69).go(80, 30).level(0).go(-20).level(23).go(40).pace(30).go(0, 90);
  pen.setup.job = "M3 S500\nG1 X1.5 Y0.5625 F660\nG1 X1.125\nG0 X1.875\nG1 Y2.25";
  const std::string whole = faults_in(checks::judge_stream(pen.setup, pen.bytes));
  BOOST_TEST(whole != "");
  for (const std::size_t size : {1U, 7U, 64U, 1000U}) {
    checks::Judge judge(pen.setup);
    for (std::size_t at = 0; at < pen.bytes.size(); at += size) {
      judge.feed(pulse::Bytes(pen.bytes).subspan(at, std::min(size, pen.bytes.size() - at)));
    }
    BOOST_TEST(faults_in(judge.finish()) == whole);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace gfpulse::tests
