#include <boost/test/unit_test.hpp>

#include "bench/workbench.hpp"

namespace gfpulse::tests {
namespace {

BOOST_FIXTURE_TEST_CASE(explore_reports_its_range_and_what_it_reached, Workbench) {
  const Ran ran = gfpulse({"explore", "--seed", "5", "--count", "30", "--junit", "report.xml"});
  BOOST_TEST(ran.status == 0);
  BOOST_TEST(holds(ran.output, "5 to 34"));
  BOOST_TEST(holds(ran.output, "open>draining"));
  BOOST_TEST(holds(read("report.xml"), "explore.cuts-again"));
}

BOOST_FIXTURE_TEST_CASE(printed_scenarios_are_a_drill_file, Workbench) {
  write("scenarios.drill", gfpulse({"explore", "--count", "3", "--print"}).output);
  const Ran ran = gfpulse({"drill", "scenarios.drill"});
  BOOST_TEST(ran.status == 0);
  BOOST_TEST(holds(ran.output, "seed.3"));
}

BOOST_FIXTURE_TEST_CASE(a_seed_with_leading_zeros_is_decimal, Workbench) {
  BOOST_TEST(holds(gfpulse({"explore", "--seed", "010", "--count", "1", "--print"}).output, "seed.10"));
}

BOOST_FIXTURE_TEST_CASE(explore_refuses_an_empty_or_negative_range, Workbench) {
  BOOST_TEST(gfpulse({"explore", "--count", "0"}).status == 2);
  BOOST_TEST(gfpulse({"explore", "--seed", "-1"}).status == 2);
}

}  // namespace
}  // namespace gfpulse::tests
