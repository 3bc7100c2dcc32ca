#include <boost/test/unit_test.hpp>

#include "controller/gcode/comments.hpp"
#include "fixture.hpp"

namespace gfpulse::gcode {
namespace {

BOOST_FIXTURE_TEST_SUITE(scanning, Fixture)

BOOST_AUTO_TEST_CASE(a_line_reads_alike_however_it_is_saved) {
  for (const char* line :
       {"G1 X2.5 Y-3 F60", "g01x2.50y-3.f60", "G 1 X 2 . 5\tY - 3 F+60", "F60 Y-3 X2.5 G1.0",
        "\xEF\xBB\xBFG1 X2.5\xC2\xA0Y-3 F60", "N7 G1 (a;b) X2(\xC3\x84).5 Y-3 F60 ; (c",
        "/G1 X2.5 Y-3 F60 (never closed X9", "G1 X2.5 Y-3 F60 )", "G1 X2.5? Y-3 !F60~"}) {
    BOOST_TEST(Fixture{}.run(line) == "cut 2.5,-3,0 F60", line);
  }
}

BOOST_AUTO_TEST_CASE(some_lines_do_nothing) {
  for (const char* line :
       {"", " \t", "%", "% (start)", "(G0 X1)", "; G0 X1", "/", "N12", "G0", "G40 G61 G91.1"}) {
    BOOST_TEST(run(line) == "", line);
  }
}

BOOST_AUTO_TEST_CASE(numbers_are_rounded_correctly) {
  for (const auto& [text, value] : {std::pair{"0.1", 0.1},
                                    {"-.3", -0.3},
                                    {"494.999", 494.999},
                                    {"0.30000000000000004", 0.30000000000000004},
                                    {"0000000000000000000012.5000000000000000000000", 12.5}}) {
    run(std::string("G53 X") + text);
    BOOST_TEST(state().position[x_axis] == value, text);
  }
}

BOOST_AUTO_TEST_CASE(malformed_lines_are_refused) {
  expect_answers({{"7", 1},          {"X2,5", 1},     {"X2.5.1", 1},     {"X2*33", 1},
                  {"%X1", 1},        {"//X1", 1},     {"#5=1", 1},       {"Y", 2},
                  {"Y.", 2},         {"Y+-2", 2},     {"Y[2]", 2},       {"(one (two) three)", 2},
                  {"F-5", 4},        {"S-5", 4},      {"N-5", 4},        {"T-5", 4},
                  {"G64", 20},       {"G90.1", 20},   {"G38.3", 20},     {"G-2", 20},
                  {"M7", 20},        {"M53", 20},     {"M106", 20},      {"G65537", 20},
                  {"M259", 20},      {"G66 P1", 20},  {"M70", 20},       {"G20 G21", 21},
                  {"M4 M5", 21},     {"G80 G1", 21},  {"G4 P1 G53", 21}, {"G2.5", 23},
                  {"G1.01", 23},     {"M4.2", 23},    {"T1.5", 23},      {"G0 G0", 24},
                  {"G1 G92 X0", 24}, {"G28 G30", 24}, {"Y1 Y1", 25},     {"N10000001", 27},
                  {"X2E1", 36},      {"A5", 36},      {"I1", 36},        {"M2.999", 23},
                  {"G0.999", 23}});
}

BOOST_AUTO_TEST_CASE(what_is_not_ascii_outside_a_comment_is_refused) {
  // A minus, an en dash, that of Windows-1252, a full-width digit, a Cyrillic X and a zero-width space.
  for (const char* foreign :
       {"\xE2\x88\x92", "\xE2\x80\x93", "\x96", "\xEF\xBC\x91", "\xD0\xA5", "\xE2\x80\x8B"}) {
    const std::string line = std::string("(\xC3\xA9) X") + foreign + "5";
    BOOST_TEST(answer(line) == 1);
    BOOST_TEST(interpreter.explain(line).starts_with("Character 6 is not ASCII"));
  }
  BOOST_TEST(position() == "0,0,0");
  BOOST_TEST(answer("G0\xA0X1") == 0);  // The no-break space of Latin-1.
}

BOOST_AUTO_TEST_CASE(only_ascii_counts_toward_the_longest_line) {
  BOOST_TEST(answer("X1" + std::string(254, ' ')) == 0);
  BOOST_TEST(answer("X1" + std::string(255, ' ')) == 11);
  BOOST_TEST(answer("X" + std::string(254, '0') + ";" + std::string(500, '\xE9')) == 0);
  BOOST_TEST(answer("X" + std::string(255, '9')) == 39);
}

BOOST_AUTO_TEST_CASE(the_first_message_is_passed_on_as_written) {
  BOOST_TEST(run("M0 (msg, Caf\xC3\xA9 is ready!) (MSG,again)") == "say Caf\xC3\xA9 is ready!; pause");
  BOOST_TEST(run("(MSG,)") == "say ");
  BOOST_TEST(run("(MSG) (a MSG,b) ;MSG,c") == "");
}

BOOST_AUTO_TEST_CASE(a_comment_ends_with_its_bracket_or_its_line) {
  BOOST_TEST(without_comments("A(b;(c)D);e)f\r\nG(h\nI") == "AD\r\nG\nI");
}

BOOST_AUTO_TEST_CASE(block_delete_skips_slashed_lines) {
  interpreter.set_block_delete(true);
  BOOST_TEST(run(" /X1 G999 (MSG,skipped)") == "");
  BOOST_TEST(run("X1") == "rapid 1,0,0");
}

BOOST_AUTO_TEST_CASE(a_refusal_names_its_cause) {
  for (const auto& [line, cause] : {std::pair{"G0 X1,5", "comma"},
                                    {"M106 S255", "M106"},
                                    {"G0 X1 B2", "B word"},
                                    {"G3 X5.01 Y5.01 J5 F100", "5.0000 mm at its start and 5.0100 mm"},
                                    {"G20 X4000", "101600 mm"},
                                    {"X1 \x7F", "\\x7f"}}) {
    BOOST_TEST(interpreter.explain(line).find(cause) != std::string::npos, interpreter.explain(line));
  }
  BOOST_TEST(interpreter.explain("G0 X1") == "");
}

BOOST_AUTO_TEST_CASE(a_startup_block_may_only_select_modes) {
  for (const char* block : {"", "(note)", "G21 G90 G54 G17 G94", "g20g91g91.1g59.3g93"}) {
    BOOST_TEST(only_selects_modes(block), block);
  }
  for (const char* block : {"G0", "X1", "G21 M3", "S5", "F5", "G92.1", "G28", "G21 G20", "$H"}) {
    BOOST_TEST(!only_selects_modes(block), block);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace gfpulse::gcode
