#include <boost/test/unit_test.hpp>
#include <cmath>

#include "fixture.hpp"

namespace gfpulse::gcode {
namespace {

BOOST_FIXTURE_TEST_SUITE(splines, Fixture)

std::vector<Point> ends_of(const std::vector<Action>& moves) {
  std::vector<Point> ends;
  ends.reserve(moves.size());
  for (const Action& move : moves) {
    ends.push_back(std::get<Move>(move).target);
  }
  return ends;
}

// The middle of each chord, from the origin on, lies within the tolerance of y = height(x).
template <class Height>
void expect_graph(const std::vector<Action>& moves, Height height) {
  Point last{};
  for (const Point& end : ends_of(moves)) {
    BOOST_TEST(std::abs(end[y_axis] - height(end[x_axis])) < 1e-9);
    BOOST_TEST(std::abs((end[y_axis] + last[y_axis]) / 2 - height((end[x_axis] + last[x_axis]) / 2)) <=
               spline_tolerance_mm);
    last = end;
  }
}

BOOST_AUTO_TEST_CASE(a_quadratic_spline_is_a_parabola) {
  const std::vector<Action> moves = actions("M3 S9 / G5.1 X10 Y10 I5 J0 F9");
  expect_graph(moves, [](double x) { return x * x / 10; });
  BOOST_TEST(std::get<Move>(moves.front()).travel.fires());
  BOOST_TEST(position() == "10,10,0");
}

BOOST_AUTO_TEST_CASE(a_cubic_spline_follows_its_handles) {
  expect_graph(actions("G5 X3 Y27 I1 J0 P-1 Q-27 F9"), [](double x) { return x * x * x; });
  BOOST_TEST(position() == "3,27,0");
}

BOOST_AUTO_TEST_CASE(a_second_cubic_leaves_as_the_first_arrived) {
  const std::string first = "G5 X10 I2 J2 P-3 Q4 F9 / ";
  BOOST_TEST(run(first + "X20 P1 Q1") == Fixture{}.run(first + "X20 I3 J-4 P1 Q1"));
}

BOOST_AUTO_TEST_CASE(without_axis_words_a_spline_is_a_loop) {
  BOOST_TEST(actions("X7 Y8 Z1 / G5 I5 J5 P5 Q-5 F9").size() > 10U);
  BOOST_TEST(position() == "7,8,1");
}

BOOST_AUTO_TEST_CASE(inverse_time_covers_the_whole_spline) {
  BOOST_TEST(run("G93 G5.1 X6 Y8 I3 J4 F2") == "cut 6,8,0 F20");
}

BOOST_AUTO_TEST_CASE(splines_check_their_words) {
  expect_answers({{"G5 X9 I1 J1 P1 F9", 28},
                  {"G5 X9 P1 Q1 F9", 28},
                  {"G5.1 X9 I1 F9", 28},
                  {"G5 X9 I1 J1 P1 Q1 F9 / G1 X0 / G5 X9 P1 Q1", 28},
                  {"G5.1 X9 I0 J0 F9", 39},
                  {"G5.1 X9 Z1 I1 J1 F9", 24},
                  {"G18 G5.1 X9 I1 J1 F9", 42},
                  {"G5.1 X9 I1 J1", 22}});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace gfpulse::gcode
