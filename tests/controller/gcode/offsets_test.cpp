#include <boost/test/unit_test.hpp>

#include "fixture.hpp"

namespace gfpulse::gcode {
namespace {

BOOST_FIXTURE_TEST_SUITE(offsets, Fixture)

BOOST_AUTO_TEST_CASE(g10_sets_a_system_outright_or_from_the_position) {
  BOOST_TEST(run("X30 Y40 / G10 L2 P1 X7 Y8") == "store");
  BOOST_TEST(run("G10 L20 P9 X1 / X0 Y0") == "rapid 7,8,0");
  BOOST_TEST(run("G59.3 X0 Y0") == "offsets; rapid 29,0,0");
  BOOST_TEST(run("G20 G91 G10 L2 P0 Y1 / G90 Y0") == "rapid 29,25.4,0");
  BOOST_TEST(run("G21 G91 G53 X3") == "rapid 3,25.4,0");
}

BOOST_AUTO_TEST_CASE(the_three_offsets_add_up) {
  run("G10 L2 P1 X10 / G43.1 X1 / G53 X50 / G92 X4");
  BOOST_TEST(text_of(state().offsets.g92) == "35,0,0");
  BOOST_TEST(run("X5") == "rapid 51,0,0");
  run("G10 L20 P1 X0");
  BOOST_TEST(text_of(state().offsets.systems[0]) == "15,0,0");
  BOOST_TEST(run("G49") == "offsets");
  BOOST_TEST(text_of(state().work_offset()) == "50,0,0");
}

BOOST_AUTO_TEST_CASE(g92_can_be_suspended_restored_and_cleared) {
  BOOST_TEST(run("X9 / G92 X0") == "store");
  BOOST_TEST(run("G92.2") == "store");
  BOOST_TEST(run("G92.2") == "offsets");
  BOOST_TEST(run("X1") == "rapid 1,0,0");
  BOOST_TEST(run("G92.3") == "store");
  BOOST_TEST(run("X1") == "rapid 10,0,0");
  BOOST_TEST(run("G92.1") == "store");
  BOOST_TEST(run("G92.3 / X1") == "rapid 1,0,0");
}

BOOST_AUTO_TEST_CASE(an_offset_cleared_on_a_line_still_holds_for_its_move) {
  BOOST_TEST(run("G43.1 Z2 / G49 Z1") == "offsets; rapid 0,0,3");
}

BOOST_AUTO_TEST_CASE(g28_and_g30_return_the_named_axes_by_a_waypoint) {
  run("X1 Y2 / G28.1 / X3 Y4 / G30.1 / G10 L2 P1 X100 / G53 X50 Y60");
  BOOST_TEST(run("G28 X5") == "rapid 105,60,0; rapid 1,60,0");
  BOOST_TEST(run("G91 G30 Y0") == "rapid 1,60,0; rapid 1,4,0");
  BOOST_TEST(run("G30") == "rapid 3,4,0");
}

BOOST_AUTO_TEST_CASE(g51_scales_about_the_work_origin) {
  BOOST_TEST(run("G10 L2 P1 X10 / G51 X2 Y-1 / X3 Y3 Z3") == "rapid 16,-3,3");
  BOOST_TEST(run("G91 X1") == "rapid 18,-3,3");
  BOOST_TEST(run("G20 G51 X3 / X1") == "rapid 94.2,-3,3");
  BOOST_TEST(run("G50 / G21 G90 X3") == "rapid 13,-3,3");
}

BOOST_AUTO_TEST_CASE(g28_ends_scaling) { BOOST_TEST(run("G51 X2 / G28 / X3") == "rapid 3,0,0"); }

BOOST_AUTO_TEST_CASE(a_locked_system_cannot_be_set) {
  interpreter.set_dialect({.locked_systems = 0b010});
  BOOST_TEST(answer("G10 L2 P7 X1") == 0);
  BOOST_TEST(answer("G10 L2 P8 X1") == 56);
  BOOST_TEST(answer("G59.2 G10 L20 X1") == 56);
}

BOOST_AUTO_TEST_CASE(offset_commands_check_their_words) {
  expect_answers({{"G10 Y1", 20},
                  {"G10 L10 P1 Y1", 20},
                  {"G10 L2 P1 Y1 R45", 20},
                  {"G10 L20 P1", 26},
                  {"G10 L1 P1", 26},
                  {"G10 L2 P-1 Y1", 4},
                  {"G10 L2 P10 Y1", 29},
                  {"G10 L2 P2 Y1 M50", 48},
                  {"G92", 26},
                  {"G43.1", 37},
                  {"G43 H1", 20},
                  {"G51", 26},
                  {"G51 X0", 39},
                  {"G50 X1", 31},
                  {"G53 G2 X2 I1 F9", 30},
                  {"G80 / G53 X1", 30}});
}

BOOST_AUTO_TEST_CASE(nothing_reaches_beyond_a_hundred_metres) {
  expect_answers({{"X-100000", 0},
                  {"X-100000.001", 39},
                  {"X100000 / G91 X1", 39},
                  {"G20 Z3938", 39},
                  {"G92 X200000", 39},
                  {"G10 L2 P1 Y200000", 39},
                  {"G43.1 Z200000", 39},
                  {"G51 X1000000 / X1", 39},
                  {"G2 I60000 F9", 39},
                  {"G5.1 X1 I200000 J1 F9", 39},
                  {"G81 Z-200000 R0 F9", 39},
                  {"G91 G81 X200 Z-1 R0 L1000 F9", 39},
                  {"F2000000000", 39}});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace gfpulse::gcode
