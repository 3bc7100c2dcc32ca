#include <boost/test/unit_test.hpp>

#include "checks/job/pen.hpp"
#include "checks/verdicts.hpp"

namespace gfpulse::tests {
namespace {

// The line of the warning that holds `words`: 0 if it names none, and -1 if there is no such warning.
std::int64_t warned_line(std::string_view job, std::string_view words, const Point& start = {}) {
  for (const checks::Finding& warning : checks::judge_stream({.job = job, .start_mm = start}, {}).warnings) {
    if (warning.message.find(words) != std::string::npos) {
      return warning.line ? warning.line->number : 0;
    }
  }
  return -1;
}

BOOST_AUTO_TEST_SUITE(warnings)

BOOST_AUTO_TEST_CASE(a_sound_job_draws_none) {
  BOOST_TEST(warned_line("G0 Z3 (focus)\nM4 S200\nG1 X495 Y279 F60\nG4 P2\nG0 X0 Y0\nM2", "") == -1);
}

BOOST_AUTO_TEST_CASE(leaving_the_bed_depends_on_the_start_and_being_too_large_does_not) {
  constexpr std::string_view leftward = "G91\nG0 Y5\nX-20";
  BOOST_TEST(warned_line(leftward, "leaves the bed") == 3);
  BOOST_TEST(warned_line(leftward, "leaves the bed", {20, 0, 0}) == -1);
  BOOST_TEST(warned_line(leftward, "larger") == -1);
  BOOST_TEST(warned_line("G0 Y10\nY280\nY290", "larger") == 3);
  BOOST_TEST(warned_line("G0 X10 Y1\nG3 X20 Y1 I5 F600", "leaves the bed") == 2);
}

BOOST_AUTO_TEST_CASE(a_job_that_fires_nothing_says_why) {
  BOOST_TEST(warned_line("G0 X1", "no cutting move") == 0);
  BOOST_TEST(warned_line("S500\nG1 X1 F600", "no M3 or M4") == 2);
  BOOST_TEST(warned_line("M3\nG1 X1 F600", "S above 0") == 2);
}

BOOST_AUTO_TEST_CASE(s_may_be_on_another_scale) {
  BOOST_TEST(warned_line("M3 F600\nG1 X1 S0.2\nX2 S0.8", "0 to 1,") == 3);
  BOOST_TEST(warned_line("M3 F600\nG1 X1 S255\nX2 S12", "0 to 255") == 2);
  BOOST_TEST(warned_line("M3 F600\nG1 X1 S255\nX2 S256", "0 to 255") == -1);
  BOOST_TEST(warned_line("$30=255\nM3 F600\nG1 X1 S255", "0 to 255") == -1);
  BOOST_TEST(warned_line("M3 F600\nG1 X1 S1000\nX2 S12000", "above $30") == 3);
}

BOOST_AUTO_TEST_CASE(marlins_dialect_is_recognised) {
  BOOST_TEST(warned_line("G21\nm 106 s255", "Marlin") == 2);
  BOOST_TEST(warned_line("M999 (M106)", "Marlin") == -1);
  BOOST_TEST(warned_line("G4 P2\nG4 P500", "milliseconds") == 2);
}

BOOST_AUTO_TEST_CASE(a_realtime_character_in_a_comment_is_named) {
  BOOST_TEST(warned_line("G21\nG1 X5 F600 (careful!)", "'!'") == 2);
  BOOST_TEST(warned_line("G21 ; (a) ~5 mm", "'~'") == 1);
}

BOOST_AUTO_TEST_CASE(only_a_lit_move_can_be_a_hot_spot) {
  BOOST_TEST(warned_line("G1 X1 F10\nM3 S500\nX2", "hot spot") == 3);
}

BOOST_AUTO_TEST_CASE(z_must_stay_within_the_lens) {
  BOOST_TEST(warned_line("G0 Z7.8\nZ8.5", "lens") == 2);
  BOOST_TEST(warned_line("G0 Z-0.3\nZ-1", "lens") == 2);
}

BOOST_AUTO_TEST_CASE(repeats_are_counted_by_line) {
  BOOST_TEST(warned_line("G0 X-1\nG2 X-3 I-1 F600\nG0 X5", "(2 lines in all)") == 1);
}

BOOST_AUTO_TEST_CASE(strict_turns_them_into_failures) {
  Pen pen = Pen().level(69).go(-80);
  constexpr std::string_view job = "M3 S500\nG1 X-1.5 F660";
  BOOST_TEST(pen.judge(job).passed());
  BOOST_TEST(pen.judge(job).warnings.size() == 1U);
  pen.setup.strict = true;
  BOOST_TEST(failing_line(pen.judge(job), "job.no-warnings") == 2);
}

BOOST_AUTO_TEST_CASE(the_figures_cover_the_whole_job_even_if_the_stream_does_not) {
  const checks::JobFigures figures =
      Pen().go(9).judge("G0 X3 Y4\nM3 S500\nG1 X9 F660\nY6\nG0 Y20\n").job.value();
  BOOST_TEST(figures.lines == 5);
  BOOST_TEST(figures.cut_length_mm == 8);
  BOOST_TEST(figures.travel_length_mm == 19);
  BOOST_TEST((figures.burn_bounds_mm->low == Point{3, 4, 0}));
  BOOST_TEST((figures.burn_bounds_mm->high == Point{9, 6, 0}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace gfpulse::tests
