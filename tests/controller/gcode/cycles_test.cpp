#include <boost/test/unit_test.hpp>

#include "fixture.hpp"

namespace gfpulse::gcode {
namespace {

BOOST_FIXTURE_TEST_SUITE(cycles, Fixture)

std::string from_above(std::string_view program) {
  return Fixture{}.run(std::string("Z5 F9 / ").append(program));
}

BOOST_AUTO_TEST_CASE(each_cycle_has_its_own_way_in_and_out) {
  const std::string down = "rapid 2,0,5; rapid 2,0,1; feed 2,0,-1 F9; ";
  BOOST_TEST(from_above("G81 X2 Z-1 R1") == down + "rapid 2,0,5");
  BOOST_TEST(from_above("G82 X2 Z-1 R1 P3") == down + "dwell 3; rapid 2,0,5");
  BOOST_TEST(from_above("G85 X2 Z-1 R1") == down + "feed 2,0,1 F9; rapid 2,0,5");
  BOOST_TEST(from_above("G86 X2 Z-1 R1 P3") == down + "dwell 3; rapid 2,0,5");
  BOOST_TEST(from_above("G89 X2 Z-1 R1 P3") == down + "dwell 3; feed 2,0,1 F9; rapid 2,0,5");
  BOOST_TEST(from_above("G99 G81 X2 Z-1 R1") == down + "rapid 2,0,1");
}

BOOST_AUTO_TEST_CASE(pecks_withdraw_fully_or_a_little) {
  BOOST_TEST(run("G83 Z-1 R0 Q0.6 F9") == "feed 0,0,-0.6 F9; rapid 0,0,0; feed 0,0,-1 F9; rapid 0,0,0");
  interpreter.set_dialect({.chip_break_retract_mm = 0.25});
  BOOST_TEST(run("G73 Z-1 R0 Q0.6") == "feed 0,0,-0.6 F9; rapid 0,0,-0.35; feed 0,0,-1 F9; rapid 0,0,0");
  BOOST_TEST(actions("G83 Z-2.1 R0 Q0.3").size() == 14U);
}

BOOST_AUTO_TEST_CASE(the_head_rises_to_r_before_it_travels) {
  BOOST_TEST(run("G81 X2 Z0 R1 F9") == "rapid 0,0,1; rapid 2,0,1; feed 2,0,0 F9; rapid 2,0,1");
}

BOOST_AUTO_TEST_CASE(later_holes_inherit_the_words) {
  BOOST_TEST(run("G10 L2 P1 Z1 / G99 G82 Z-1 R0 P2 F9 / Y3") ==
             "rapid 0,3,1; feed 0,3,0 F9; dwell 2; rapid 0,3,1");
}

BOOST_AUTO_TEST_CASE(incremental_repeats_step_along) {
  BOOST_TEST(
      from_above("X10 Y4 / G91 G99 G81 X2 Z-1 R-3 L2") ==
      "rapid 12,4,5; rapid 12,4,2; feed 12,4,1 F9; rapid 12,4,2; rapid 14,4,2; feed 14,4,1 F9; rapid 14,4,2");
}

BOOST_AUTO_TEST_CASE(a_cycle_in_any_plane_is_dark) {
  BOOST_TEST(run("M3 S1000 / G18 G85 Y-4 R0 F9") == "feed 0,-4,0 F9; feed 0,0,0 F9");
  for (const Action& move : actions("X1")) {
    BOOST_TEST(!std::get<Move>(move).travel.fires());
  }
}

BOOST_AUTO_TEST_CASE(cycles_check_their_words) {
  expect_answers({{"G81 Z-1 R0", 22},
                  {"G81 Z-1 F9", 28},
                  {"G81 R0 F9", 28},
                  {"G82 Z-1 R0 F9", 28},
                  {"G83 Z-1 R0 F9", 28},
                  {"G81 Z-1 R0 F9 / G85 X1", 28},
                  {"G81 Z-1 R0 F9 / G18 / X1", 28},
                  {"G81 Z-1 R0 F9 / G80 / G81 X1", 28},
                  {"G81 Z-1 L0 F9", 28},
                  {"G73 Z1 R0 F9", 54},
                  {"G83 Z-1 R0 Q0 F9", 4},
                  {"G81 Z-1 R0 L0 F9", 19},
                  {"G81 Z-1 R0 P1 F9", 36},
                  {"G93 G81 Z-1 R0 F9", 20},
                  {"G81 Z-1 R0 L1001 F9", 39},
                  {"G83 Z-1 R0 Q0.0000001 F9", 39},
                  {"G83 Z-1 R0 Q0.01 L11 F9", 39}});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace gfpulse::gcode
