#include "controller/protocol/input.hpp"

#include <boost/test/unit_test.hpp>
#include <random>
#include <vector>

#include "controller/text/lines.hpp"

namespace gfpulse::protocol {
namespace {

using Commands = std::vector<Realtime>;
using Texts = std::vector<std::string>;
using enum Realtime;

Commands feed(Input& input, std::string_view bytes) {
  Commands commands;
  while (const auto command = input.take(bytes)) {
    commands.push_back(*command);
  }
  BOOST_TEST(bytes.empty());
  return commands;
}

Texts drain(Input& input) {
  Texts lines;
  while (const auto line = input.next_line()) {
    lines.emplace_back(*line);
  }
  return lines;
}

// Expects the same of a new connection whether the bytes come at once or singly.
void expect_input(std::string_view bytes, const Commands& commands, const Texts& lines) {
  for (const std::size_t piece : {bytes.size(), std::size_t{1}}) {
    Input input;
    input.begin_connection();
    Commands seen;
    for (std::size_t at = 0; at < bytes.size(); at += piece) {
      std::ranges::copy(feed(input, bytes.substr(at, piece)), std::back_inserter(seen));
    }
    BOOST_TEST((seen == commands), bytes);
    BOOST_TEST(drain(input) == lines, boost::test_tools::per_element());
  }
}

std::string repeated(std::string_view line, int count) {
  std::string text;
  for (int index = 0; index < count; ++index) {
    text += line;
  }
  return text;
}

BOOST_AUTO_TEST_SUITE(receive_buffer)

BOOST_AUTO_TEST_CASE(each_line_end_ends_one_line) {
  expect_input("A\nB\rC\r\nD\n\rE", {}, {"A", "B", "C", "D"});
  expect_input("\n\n", {}, {"", ""});
  expect_input("\r\n\r\n", {}, {"", ""});
  expect_input("?\r\n?\r?\n", {status, status, status}, {"", ""});
}

BOOST_AUTO_TEST_CASE(realtime_bytes_leave_the_line_in_order) {
  expect_input("G1~ X!1\x91\x97\x9D\xA0\x85\x87\x19\n",
               {cycle_start, feed_hold, feed_up_10, rapid_25, power_down_1, toggle_flood, jog_cancel,
                full_status, stop},
               {"G1 X1"});

  Input input;
  std::string_view bytes =
      "A\n\x18"
      "B\n";
  BOOST_CHECK(input.take(bytes) == reset);
  BOOST_TEST(bytes == "B\n");
}

BOOST_AUTO_TEST_CASE(high_bytes_are_text_only_in_comments) {
  expect_input("(\xE2\x80\x9C?)\x91;)\xC3\x84\n\x91", {status, feed_up_10, feed_up_10},
               {"(\xE2\x80\x9C);)\xC3\x84"});
  expect_input("(a;b)\x91(open\n\x92", {feed_up_10, feed_down_10}, {"(a;b)(open"});
  expect_input("\xEF\xBB\xBFG21\x84\x9E\xA1\x01\t\n", {}, {"G21\t"});
}

BOOST_AUTO_TEST_CASE(a_character_outside_a_comment_is_kept_and_none_of_its_bytes_acts) {
  expect_input("X\xE2\x88\x92.5\x91\n", {feed_up_10}, {"X\xE2\x88\x92.5"});
  expect_input("X\xE2?\x80\x93\x85\n", {status, jog_cancel}, {"X\xE2\x80\x93"});
  expect_input("X\xC2\xAD.5\n\xC2\n\xE9X\x91\n", {feed_up_10}, {"X\xC2\xAD.5", "\xC2", "\xE9X"});
  expect_input("\xEF\xBB\xBF$X\xC2\xA0\n", {}, {"$X"});
}

BOOST_AUTO_TEST_CASE(a_lone_byte_is_a_command_where_senders_have_theirs_and_text_above) {
  expect_input("X\x96.5\xA3\xAC\n", {rapid_50}, {"X.5"});
  expect_input("X\xAD.5\nX1\xBD\n", {}, {"X\xAD.5", "X1\xBD"});
}

BOOST_AUTO_TEST_CASE(a_realtime_byte_may_come_encoded_as_utf8) {
  expect_input("X\xC2\x85\xC2\x91Y\n", {jog_cancel, feed_up_10}, {"XY"});
}

BOOST_AUTO_TEST_CASE(a_long_comment_in_another_script_does_not_cut_its_line_short) {
  const std::string accents(256, '\xE9');
  expect_input("(" + accents + accents + ")X100\n", {}, {"(" + accents + ")X100"});
}

BOOST_AUTO_TEST_CASE(backspace_erases) { expect_input("\bX19\b0(\x7F\x91\n\b", {feed_up_10}, {"X10"}); }

BOOST_AUTO_TEST_CASE(only_the_console_can_quit) {
  expect_input("\x06", {}, {});
  Input console(true);
  BOOST_CHECK(feed(console, "\x06") == Commands{quit});
}

BOOST_AUTO_TEST_CASE(a_web_request_runs_nothing) {
  expect_input("POST /?!~\x18 HTTP/1.1\r\nHost: x\r\n\r\n$X\nM3 S1000\n~", {http_request}, {});
  expect_input("GET /? HTTP/1.1\r\n", {http_request}, {});
  expect_input("\x16\x03\x01~\nM3\n", {http_request}, {});
  expect_input("G?0\nGET /\n", {status}, {"G0", "GET /"});

  Input input;
  input.begin_connection();
  feed(input, "GET /");
  input.begin_connection();
  feed(input, "G0\n");
  BOOST_CHECK(drain(input) == Texts{"G0"});
}

BOOST_AUTO_TEST_CASE(a_long_line_is_cut_just_past_the_limit) {
  const std::string longest(gcode::max_line_length, 'a');
  expect_input(longest + "\n" + std::string(5000, 'a') + "\b\b?\nB\n", {status},
               {longest, longest + 'a', "B"});
}

BOOST_AUTO_TEST_CASE(an_overrun_drops_its_line_whole) {
  Input input;
  BOOST_TEST(feed(input, repeated("G1 X1.000\n", 102) + "G1 ").empty());
  BOOST_TEST(input.room() == 0U);
  BOOST_CHECK((feed(input, "?X") == Commands{status, overrun}));
  input.clear();
  feed(input, "100\r\nM5\n");
  BOOST_CHECK(drain(input) == Texts{"M5"});

  BOOST_CHECK(feed(input, repeated("G1 X1.000\n", 102) + "G21\n") == Commands{overrun});
  BOOST_TEST(drain(input).size() == 102U);
}

BOOST_AUTO_TEST_CASE(a_reset_ends_the_wait_for_a_dropped_line) {
  Input input;
  feed(input, repeated("G1 X1.000\n", 102) + "G1 X1\x18");
  input.clear();
  feed(input, "$X\n");
  BOOST_CHECK(drain(input) == Texts{"$X"});
}

BOOST_AUTO_TEST_CASE(empty_lines_are_not_text) {
  Input input;
  feed(input, "?\r\n\n");
  BOOST_TEST(!input.holds_text());
  feed(input, "G");
  BOOST_TEST(input.holds_text());
  drain(input);
  BOOST_TEST(input.holds_text());
  input.clear();
  BOOST_TEST(!input.holds_text());
}

BOOST_AUTO_TEST_CASE(a_line_outlives_more_input) {
  Input input;
  feed(input, "G21\n");
  const auto line = input.next_line();
  input.clear();
  feed(input, "M30\n");
  BOOST_TEST(*line == "G21");
}

BOOST_AUTO_TEST_CASE(a_sender_that_respects_the_room_gets_the_lines_of_the_file) {
  std::mt19937 random(7);
  constexpr std::string_view alphabet = "GX10 .();\t\r\n";
  std::string job;
  while (job.size() < 100'000) {
    job += alphabet[random() % alphabet.size()];
  }
  job += "M2\n";

  Input input;
  text::Lines expected(job);
  for (std::string_view rest = job; !rest.empty() || input.has_line();) {
    const std::string_view piece = rest.substr(0, random() % (input.room() + 1));
    rest.remove_prefix(piece.size());
    BOOST_TEST_REQUIRE(feed(input, piece).empty());
    for (auto count = random() % 20; count > 0 && input.has_line(); --count) {
      BOOST_TEST_REQUIRE(*input.next_line() == expected.next().value().text);
    }
  }
  BOOST_TEST(!expected.next().has_value());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace gfpulse::protocol
