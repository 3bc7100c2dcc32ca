#include <boost/test/unit_test.hpp>

#include "bench/workbench.hpp"

namespace gfpulse::tests {
namespace {

struct WithDrill : Workbench {
  static constexpr std::string_view text = "drill move\npurpose It moves.\nsend G0 X1\nexpect rest\n";

  WithDrill() { write("move.drill", text); }
};

BOOST_FIXTURE_TEST_SUITE(drill_command, WithDrill)

BOOST_AUTO_TEST_CASE(no_report_overwrites_a_drill_or_the_log) {
  BOOST_TEST(gfpulse({"drill", "move.drill", "--json", "move.drill"}).status == 2);
  BOOST_TEST(gfpulse({"drill", ".", "--junit", "move.drill"}).status == 2);
  BOOST_TEST(gfpulse({"drill", "move.drill", "--log", "move.drill"}).status == 2);
  BOOST_TEST(read("move.drill") == text);

  BOOST_TEST(gfpulse({"drill", "move.drill", "--log", "log"}).status == 0);
  const std::string log = read("log");
  BOOST_TEST(gfpulse({"drill", "move.drill", "--log", "log", "--json", "log"}).status == 2);
  BOOST_TEST(read("log") == log);
}

BOOST_AUTO_TEST_CASE(a_drill_that_does_not_load_leaves_no_green_report) {
  BOOST_TEST(gfpulse({"drill", "move.drill", "--junit", "report.xml"}).status == 0);
  write("move.drill", "drill move\nfrobnicate\n");
  BOOST_TEST(gfpulse({"drill", "move.drill", "--junit", "report.xml"}).status == 2);
  BOOST_TEST(holds(read("report.xml"), "<error"));
}

BOOST_AUTO_TEST_CASE(bad_usage_is_refused_before_any_drill_runs) {
  BOOST_TEST(gfpulse({"drill", "move.drill", "--log", "log", "--tap", "--json", "-"}).status == 2);
  BOOST_TEST(!std::filesystem::exists(folder / "log"));
}

BOOST_AUTO_TEST_CASE(an_empty_name_of_a_controller_does_not_drill_ours_instead) {
  BOOST_TEST(gfpulse({"drill", "move.drill", "--spawn", ""}).status == 2);
  BOOST_TEST(gfpulse({"drill", "move.drill", "--connect", ""}).status == 2);
}

BOOST_AUTO_TEST_CASE(a_drill_ends_when_its_stream_passes_the_limit) {
  write("slow.drill", "drill slow\npurpose Hours of motion.\nsend G1 X400 F1\nwait 24000s\nexpect rest\n");
  const Ran ran = gfpulse({"drill", "slow.drill"});
  BOOST_TEST(ran.status == 2);
  BOOST_TEST(holds(ran.output, "128 MiB"), ran.output);

  write(
      "far.drill",
      "drill far\npurpose Far.\nsend 30 times G0 X400 / G0 X0\nwait 200s\nexpect lit from X0 Y0 to X5 Y0\n");
  BOOST_TEST(holds(gfpulse({"drill", "far.drill"}).output, "4 million steps"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace gfpulse::tests
