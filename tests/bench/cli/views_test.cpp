#include <boost/test/unit_test.hpp>

#include "bench/workbench.hpp"

namespace gfpulse::tests {
namespace {

struct WithCut : Workbench {
  WithCut() {
    write("cut.gcode", "G0 X6 Y3\nM3 S1000\nG1 X18 F1200 (the cut)\nM5\n");
    BOOST_REQUIRE(
        gfpulse({"run", "cut.gcode", "--dump", "cut.bin", "--html", "run.html", "--png", "run.png"}).status ==
        0);
  }
};

BOOST_FIXTURE_TEST_SUITE(views, WithCut)

BOOST_AUTO_TEST_CASE(run_and_check_draw_the_same_burn) {
  BOOST_TEST(gfpulse({"check", "cut.bin", "--png", "check.png"}).status == 0);
  BOOST_TEST(read("run.png").starts_with("\x89PNG"));
  BOOST_TEST((read("check.png") == read("run.png")));
  BOOST_TEST(holds(read("run.html"), "<title>PASS cut.gcode"));
  BOOST_TEST(holds(read("run.html"), "(the cut)"));
}

BOOST_AUTO_TEST_CASE(a_failure_is_linked_to_its_line) {
  write("dark.gcode", "G0 X6 Y3\nM3 S1000\nG1 X12 F1200\nG0 X18\nM5\n");
  BOOST_TEST(gfpulse({"check", "cut.bin", "--job", "dark.gcode", "--html", "check.html"}).status == 1);
  BOOST_TEST(holds(read("check.html"), "data-line=\"4\""));
}

BOOST_AUTO_TEST_CASE(an_error_leaves_no_earlier_page_that_passed) {
  BOOST_TEST(gfpulse({"run", "missing.gcode", "--html", "run.html"}).status == 2);
  BOOST_TEST(holds(read("run.html"), "<title>NORESULT"));
}

BOOST_AUTO_TEST_CASE(show_lists_the_range_asked_for) {
  BOOST_TEST(holds(gfpulse({"show", "cut.bin"}).output, "cut       18.000     3.000"));
  BOOST_TEST(
      holds(gfpulse({"show", "-", "--start", "10,20"}, "cut.bin").output, "cut       28.000    23.000"));
  const std::string pad = gfpulse({"show", "cut.bin", "--from", "0.05", "--to", "0.1"}).output;
  BOOST_TEST(holds(pad, "5632  gap"));
  BOOST_TEST(!holds(pad, "cut"));
}

BOOST_AUTO_TEST_CASE(a_vcd_replaces_a_file_only_with_something) {
  BOOST_TEST(gfpulse({"show", "cut.bin", "--vcd", "cut.vcd"}).status == 0);
  const std::string waves = gfpulse({"show", "cut.bin", "--vcd", "-"}).output;
  BOOST_TEST(holds(waves, "$enddefinitions"));
  BOOST_TEST(gfpulse({"show", "cut.bin", "--from", "99", "--vcd", "cut.vcd"}).status == 2);
  BOOST_TEST((read("cut.vcd") == waves));
}

BOOST_AUTO_TEST_CASE(no_view_overwrites_its_input) {
  const std::string dump = read("cut.bin");
  BOOST_TEST(gfpulse({"show", "cut.bin", "--vcd", "cut.bin"}).status == 2);
  BOOST_TEST(gfpulse({"check", "cut.bin", "--png", "cut.bin"}).status == 2);
  BOOST_TEST(gfpulse({"check", "cut.bin", "--html", "./cut.bin"}).status == 2);
  BOOST_TEST((read("cut.bin") == dump));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace gfpulse::tests
