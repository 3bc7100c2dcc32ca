#include <boost/test/unit_test.hpp>

#include "fixture.hpp"

namespace gfpulse::gcode {
namespace {

BOOST_FIXTURE_TEST_SUITE(modes, Fixture)

BOOST_AUTO_TEST_CASE(motion_units_and_distance_are_modal) {
  BOOST_TEST(run("G0 X10 Y20") == "rapid 10,20,0");
  BOOST_TEST(run("G1 F600 / Y5") == "cut 10,5,0 F600");
  BOOST_TEST(run("G91 X-1 Z2") == "cut 9,5,2 F600");
  BOOST_TEST(run("G20 X1") == "cut 34.4,5,2 F600");
  BOOST_TEST(run("G90 Y2 F10") == "cut 34.4,50.8,2 F254");
}

BOOST_AUTO_TEST_CASE(a_cut_needs_a_feed_and_a_motion_mode) {
  expect_answers(
      {{"G1", 22}, {"G1 Y1 F0", 22}, {"F9 / F0 / G1 Y1", 22}, {"G80 / Y1", 31}, {"G80 / G92 Y1", 0}});
}

BOOST_AUTO_TEST_CASE(inverse_time_holds_for_one_line) {
  BOOST_TEST(run("G93 G1 X3 Y4 F2") == "cut 3,4,0 F10");
  BOOST_TEST(run("G20 G91 X1 F2") == "cut 28.4,4,0 F50.8");
  BOOST_TEST(run("X0 F2") == "cut 28.4,4,0 F2");
  expect_answers({{"F9 / G93 G1 X1", 22},
                  {"G93 G1 X1 F2 / X2", 22},
                  {"G93 G1 X1 F2 / G94 X2", 22},
                  {"G93 G1 X1 F2 M2 / X2", 22},
                  {"G93 G0 X1", 0}});
}

BOOST_AUTO_TEST_CASE(only_a_powered_cut_fires) {
  const auto fires = [&](std::string_view program) {
    return std::get<Move>(actions(program).back()).travel.fires();
  };
  BOOST_TEST(!fires("G1 X1 F600 S500"));
  BOOST_TEST(fires("M3 / X2"));
  BOOST_TEST(!fires("G0 X3"));
  BOOST_TEST(fires("M4 G1 X4"));
  BOOST_TEST(!fires("G28"));
  BOOST_TEST(!fires("X5 S0"));
  BOOST_TEST(!fires("X6 S1 M5"));
}

BOOST_AUTO_TEST_CASE(power_that_changes_in_motion_needs_no_stop) {
  BOOST_TEST(run("S100") == "");
  BOOST_TEST(run("M4") == "laser dynamic");
  BOOST_TEST(run("M4 S100") == "laser dynamic still");
  BOOST_TEST(run("G1 S200 F60") == "laser dynamic");
  BOOST_TEST(run("X1 S300") == "cut 1,0,0 F60");
  BOOST_TEST(run("M4 X2 S400") == "laser dynamic still; cut 2,0,0 F60");
  BOOST_TEST(run("M3 X3") == "laser constant; cut 3,0,0 F60");
  BOOST_TEST(run("M5") == "laser off");
}

BOOST_AUTO_TEST_CASE(the_order_of_actions_is_not_the_order_of_words) {
  BOOST_TEST(run("M1 X1 G55 G4 P0.5 M8 M3 (MSG,go)") ==
             "say go; laser constant; flood 1; dwell 0.5; offsets; rapid 1,0,0; optional pause");
}

BOOST_AUTO_TEST_CASE(coolant_follows_the_realtime_toggle) {
  interpreter.set_flood(true);
  BOOST_TEST(run("M8") == "");
  BOOST_TEST(run("M9") == "flood 0");
}

BOOST_AUTO_TEST_CASE(program_end_restores_some_modes) {
  run("G92 X1 / G43.1 Z1 / G51 Y2 / G0 G59.2 G19 G20 G91 G99 M4 M8 M49 T7 S250 F10");
  BOOST_TEST(modal_words(state()) == "G0 G59.2 G92 G19 G20 G91 G94 G40 G43.1 G99 G51:Y M4 M8 M50 M51 T7");
  BOOST_TEST(run("M30") == "offsets; end");
  BOOST_TEST(modal_words(state()) == "G1 G54 G92 G17 G20 G90 G94 G40 G43.1 G99 G50 M5 M9 T7");
  BOOST_TEST(state().power == 250);
  BOOST_TEST(state().feed_mm_min == 254);
}

// bCNC does this to restore the modes after its Stop button has reset the controller.
BOOST_AUTO_TEST_CASE(the_words_of_the_modal_report_can_be_sent_back) {
  BOOST_TEST(run("G1 G55 G17 G21 G91 G94 G40 G49 G98 G50") == "offsets");
  BOOST_TEST(modal_words(state()) == "G1 G55 G17 G21 G91 G94 G40 G49 G98 G50 M5 M9 T0");
}

BOOST_AUTO_TEST_CASE(a_reset_keeps_the_position_and_the_stored_offsets) {
  run("X5 / G92 X1 / G43.1 Z1 / G55 G20 G91 M3 S5 F5 / G5.1 I1 J1");
  BOOST_TEST(modal_words(state()).starts_with("G5.1 G55"));
  Interpreter keeping = interpreter;
  interpreter.reset();
  BOOST_TEST(modal_words(state()) == "G0 G54 G92 G17 G21 G90 G94 G40 G49 G98 G50 M5 M9 T0");
  BOOST_TEST(position() == "5,0,0");
  BOOST_TEST(text_of(state().work_offset()) == "4,0,0");
  BOOST_TEST(state().power + state().feed_mm_min == 0);

  keeping.set_dialect({.reset_clears_offsets = false});
  keeping.reset();
  BOOST_TEST(modal_words(keeping.state()) == "G0 G55 G92 G17 G21 G90 G94 G40 G43.1 G98 G50 M5 M9 T0");
  BOOST_TEST(text_of(keeping.state().work_offset()) == "4,0,1");
}

BOOST_AUTO_TEST_CASE(line_and_tool_numbers_are_kept) {
  run("N42 T3 M6");
  BOOST_TEST(state().line_number == 42);
  BOOST_TEST(state().tool == 3);
  run("M61 Q5");
  BOOST_TEST(state().line_number == 0);
  BOOST_TEST(state().tool == 5);
}

BOOST_AUTO_TEST_CASE(overrides_are_switched_together_or_alone) {
  BOOST_TEST(run("M49") == "overrides 00");
  BOOST_TEST(run("M50") == "overrides 1-");
  BOOST_TEST(run("M51 P0") == "overrides -0");
  BOOST_TEST(run("M48") == "overrides 11");
}

BOOST_AUTO_TEST_CASE(a_setting_write_leaves_the_power_alone) {
  BOOST_TEST(run("M3 S10 / G65 P1 Q110 S9000") == "$110=9000");
  BOOST_TEST(state().power == 10);
  BOOST_TEST(run("G65 P1 Q110") == "");
}

BOOST_AUTO_TEST_CASE(the_machine_has_codes_of_its_own) {
  BOOST_TEST(run("M102") == "reload");
  BOOST_TEST(run("M103 P1") == "tray out");
  BOOST_TEST(run("M103 P0") == "tray in");
  BOOST_TEST(answer("M160") == 20);
  interpreter.set_package_codes(PackageCodes{}.set(0).set(19));
  BOOST_TEST(run("G20 M160 P2 R-3.5") == "M160 P2 R-3.5");
  BOOST_TEST(run("M179 Q1") == "M179 Q1");
  BOOST_TEST(answer("M161") == 20);
  BOOST_TEST(answer("M180") == 20);
}

BOOST_AUTO_TEST_CASE(requests_check_their_words) {
  expect_answers({{"G4", 28},
                  {"G4 P-1", 4},
                  {"G4 P86400", 0},
                  {"G4 P86401", 39},
                  {"M50 P-1", 4},
                  {"M61", 28},
                  {"M61 Q0.5", 23},
                  {"M98 P1", 28},
                  {"M103", 28},
                  {"M103 P2", 39},
                  {"M103 P1 Z1", 31},
                  {"M103 P1 G28", 31},
                  {"G65", 28},
                  {"G65 P1", 28},
                  {"G65 P9 Q1", 39},
                  {"G65 P1 Q1.5 S1", 39},
                  {"G65 P1 Q11 S1 M3", 36},
                  {"G65 P1 Q11 S1 X1", 36}});
}

BOOST_AUTO_TEST_CASE(a_jog_changes_nothing) {
  run("G10 L2 P1 X100 / G51 X2 / G93 G0 Y5 M3 S500");
  const State before = state();
  const auto jog = [&](std::string_view words) {
    Move move{};
    BOOST_TEST(number(interpreter.read_jog(words, move)) == 0, words);
    BOOST_TEST((move.travel.kind == Travel::Kind::jog));
    return text_of(move.target) + " F" + std::to_string(static_cast<int>(move.travel.feed_mm_min));
  };
  BOOST_TEST(jog("X1 F600") == "101,5,0 F600");
  BOOST_TEST(jog("g20 g91 y1 f10") == "0,30.4,0 F254");
  BOOST_TEST(jog("G53 G54 X1 F600") == "1,5,0 F600");
  BOOST_TEST((state() == before));
}

BOOST_AUTO_TEST_CASE(a_jog_takes_few_words) {
  run("F600");
  for (const auto& [words, expected] : {Answer{"", 22},
                                        {"Y1", 22},
                                        {"G1 Y1", 22},
                                        {"Y1 F0", 22},
                                        {"F600", 26},
                                        {"G0 Y1 F9", 16},
                                        {"G55 Y1 F9", 16},
                                        {"G28 Y1 F9", 16},
                                        {"M4 Y1 F9", 16},
                                        {"Y1 F9 S1", 36},
                                        {"Y200000 F9", 39},
                                        {"Y F9", 2}}) {
    Move move{};
    BOOST_TEST(number(interpreter.read_jog(words, move)) == expected, words);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace gfpulse::gcode
