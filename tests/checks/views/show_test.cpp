#include "checks/views/show/show.hpp"

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <iterator>
#include <map>
#include <random>
#include <sstream>

#include "checks/views/plotter.hpp"

namespace gfpulse::views {
namespace {

using Words = std::vector<std::string>;

std::string shown(decltype(write_vcd)* show, pulse::Bytes stream, const Window& window = {},
                  std::size_t piece = 1000) {
  const auto next = [&] {
    const pulse::Bytes bytes = stream.first(std::min(piece, stream.size()));
    stream = stream.subspan(bytes.size());
    return bytes;
  };
  std::string text;
  show(next, Plotter::setup(), window, [&](std::string_view more) { text += more; });
  return text;
}

std::vector<Words> words_by_line(const std::string& text) {
  std::vector<Words> lines;
  std::istringstream input(text);
  for (std::string line; std::getline(input, line);) {
    std::istringstream words(line);
    lines.emplace_back(std::istream_iterator<std::string>(words), std::istream_iterator<std::string>());
  }
  return lines;
}

// The rows after the heading, with single spaces.
Words listed(pulse::Bytes stream, const Window& window = {}) {
  Words rows;
  for (const Words& words : words_by_line(shown(write_listing, stream, window))) {
    std::string row;
    for (const std::string& word : words) {
      row += (row.empty() ? "" : " ") + word;
    }
    rows.push_back(row);
  }
  return {rows.begin() + 1, rows.end()};
}

// Each wire's changes, as "level@microseconds".
std::map<std::string, std::string> waves(const std::string& vcd) {
  std::map<std::string, std::string> names;
  std::map<std::string, std::string> changes;
  std::string now;
  for (const Words& words : words_by_line(vcd)) {
    if (words[0] == "$var") {
      names[words[3]] = words[4] + (words[5] == "$end" ? "" : words[5]);
    } else if (words[0][0] == '#') {
      changes["end"] = now = words[0].substr(1);
    } else if (words[0][0] != '$') {
      changes[names.at(words[0].substr(1))] += words[0].substr(0, 1) + "@" + now + " ";
    }
  }
  return changes;
}

std::vector<pulse::Byte> repeated(std::initializer_list<std::pair<int, std::vector<pulse::Byte>>> parts) {
  std::vector<pulse::Byte> stream;
  for (const auto& [times, pattern] : parts) {
    for (int time = 0; time < times; ++time) {
      stream.insert(stream.end(), pattern.begin(), pattern.end());
    }
  }
  return stream;
}

// A pad, 3 mm dark to +X, then lit: 6 mm to +Y with FIRE on half the ticks, and 3 mm to -X at another duty.
std::vector<pulse::Byte> hand_made() {
  return repeated({{1, {0xFF}},
                   {5632, {0x00}},
                   {160, {0x00, 0x00, 0x00, 0x01}},
                   {320, {0x10, 0x00, 0x00, 0x1C}},
                   {1, {0xC0}},
                   {160, {0x10, 0x13}},
                   {2816, {0x10}},
                   {1, {0x00}}});
}

}  // namespace

BOOST_AUTO_TEST_SUITE(show)

BOOST_AUTO_TEST_CASE(the_listing_has_a_row_for_each_move_stand_and_power_byte) {
  const Words expected{"0.00000 0 0 start 0.000 0.000 0.000",
                       "0.00000 0 0 power 127",
                       "0.00000 1 0 gap 0.000 0.000 0.000 200.11",
                       "0.20011 5636 5635 travel 3.000 0.000 0.000 22.62 3.000 132.6",
                       "0.22273 6273 6272 cut 3.000 6.000 0.000 45.45 6.000 132.0 50.0 127",
                       "0.26818 7553 7552 power 64",
                       "0.26818 7554 7552 cut 0.000 6.000 0.000 11.36 3.000 264.0 100.0 64",
                       "0.27955 7874 7872 spot 0.000 6.000 0.000 100.00 0.000 0.0 100.0 64",
                       "0.37955 10690 10688 gap 0.000 6.000 0.000 0.04"};
  BOOST_TEST(listed(hand_made()) == expected, boost::test_tools::per_element());
}

BOOST_AUTO_TEST_CASE(the_columns_stand_under_their_headings) {
  const std::vector<pulse::Byte> stream{0x85, 0x13};
  const std::string text = shown(write_listing, stream);
  const std::string_view heading = std::string_view(text).substr(0, text.find('\n'));
  std::istringstream rows(text);
  for (std::string row; std::getline(rows, row);) {
    BOOST_TEST(row.find_first_of("abcdefghijklmnopqrstuvwxyz", heading.find("tick") + 4) ==
               heading.find("what"));
    BOOST_TEST(row.size() ==
               (row.find("start") == std::string::npos ? heading.size() : heading.find("to Z") + 4));
  }
}

BOOST_AUTO_TEST_CASE(a_path_is_listed_from_corner_to_corner) {
  Plotter plotter;
  plotter.cut({9, 0}, 50, 3).cut({9, 6}, 50, 3).cut({0, 3}, 50, 3).travel({6, 3}).travel({3, 3});
  Words ends;
  for (const Words& row : words_by_line(shown(write_listing, plotter.bytes))) {
    if (row[3] == "cut" || row[3] == "travel") {
      ends.push_back(row[3] + " " + std::to_string(std::lround(std::stod(row[4]) * 10)) + " " +
                     std::to_string(std::lround(std::stod(row[5]) * 10)));
    }
  }
  const Words expected{"cut 90 0", "cut 90 60", "cut 0 30", "travel 60 30", "travel 30 30"};
  BOOST_TEST(ends == expected, boost::test_tools::per_element());
}

BOOST_AUTO_TEST_CASE(a_window_cuts_the_rows_at_its_edges) {
  const Words expected{"0.24545 6913 6912 start 3.000 3.000 0.000",
                       "0.24545 6913 6912 cut 3.000 4.500 0.000 11.36 1.500 132.0 50.0 127"};
  BOOST_TEST(listed(hand_made(), {.from_tick = 6912, .to_tick = 7232}) == expected,
             boost::test_tools::per_element());
  BOOST_TEST(listed(hand_made(), {.from_offset = 6913, .to_offset = 7233}) == expected,
             boost::test_tools::per_element());
  BOOST_TEST(shown(write_listing, hand_made(), {.from_offset = 20000}).empty());
}

BOOST_AUTO_TEST_CASE(nothing_past_the_window_is_read) {
  const std::vector<pulse::Byte> piece(100, pulse::dark);
  int pieces = 0;
  const auto endless = [&] {
    ++pieces;
    return pulse::Bytes(piece);
  };
  BOOST_TEST(write_vcd(endless, Plotter::setup(), {.from_offset = 30, .to_offset = 250}, [](auto) {}) == 220);
  BOOST_TEST(pieces == 3);
}

BOOST_AUTO_TEST_CASE(a_discarded_power_byte_is_named_and_takes_a_tick) {
  const std::vector<pulse::Byte> stream{0x85, 0x89, 0x11};
  const Words expected{"0.00000 0 0 start 0.000 0.000 0.000", "0.00000 0 0 power 5",
                       "0.00000 1 0 power 9 discarded",
                       "0.00004 2 1 cut 0.019 0.000 0.000 0.04 0.019 528.0 100.0 5"};
  BOOST_TEST(listed(stream) == expected, boost::test_tools::per_element());
}

BOOST_AUTO_TEST_CASE(the_vcd_has_a_pulse_for_each_step_after_its_direction) {
  // A tick is 35.5 us.
  const std::vector<pulse::Byte> stream{0x00, 0x81, 0x11, 0x11, 0x0F, 0x60, 0x00};
  auto changes = waves(shown(write_vcd, stream));
  BOOST_TEST(changes["x_step"] == "0@0 1@36 0@38 1@72 0@74 1@107 0@109 ");
  BOOST_TEST(changes["x_plus"] == "0@0 1@35 0@106 ");
  BOOST_TEST(changes["y_step"] == "0@0 1@107 0@109 ");
  BOOST_TEST(changes["y_plus"] == "0@0 1@106 ");
  BOOST_TEST(changes["z_step"] == "0@0 1@143 0@145 ");
  BOOST_TEST(changes["fire"] == "0@0 1@35 0@106 ");
  BOOST_TEST(changes["duty[6]"].ends_with("1@0 0@35 "));
  BOOST_TEST(changes["duty[0]"].ends_with("1@0 "));
  BOOST_TEST(changes["end"] == "213");
}

BOOST_AUTO_TEST_CASE(skipping_by_blocks_misses_nothing_that_single_bytes_show) {
  std::minstd_rand random(6);
  for (int round = 0; round < 20; ++round) {
    std::vector<pulse::Byte> stream;
    while (stream.size() < 3000) {
      stream.insert(stream.end(), random() % 5, static_cast<pulse::Byte>(random() >> 8));
      stream.insert(stream.end(), random() % 130, random() % 2 == 0 ? pulse::dark : pulse::fire_bit);
    }
    const Window window{.from_tick = static_cast<Ticks>(random() % 900),
                        .to_offset = static_cast<std::int64_t>(2000 + random() % 900)};
    for (auto* const show : {write_vcd, write_listing}) {
      BOOST_TEST(shown(show, stream, window, 4096) == shown(show, stream, window, 1));
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace gfpulse::views
