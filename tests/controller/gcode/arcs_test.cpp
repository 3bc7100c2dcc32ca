#include <bit>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <numbers>

#include "controller/gcode/chords.hpp"
#include "controller/gcode/geometry.hpp"
#include "controller/gcode/trig.hpp"
#include "fixture.hpp"

namespace gfpulse::gcode {
namespace {

BOOST_FIXTURE_TEST_SUITE(arcs, Fixture)

std::string cut(std::string_view program) { return Fixture{}.run(std::string("F9 / ").append(program)); }

BOOST_AUTO_TEST_CASE(a_centre_gives_the_sweep) {
  BOOST_TEST(cut("G2 X5 Y5 I5") == "arc 5,5,0 about 5,0,0 by -90 F9");
  BOOST_TEST(cut("G3 X5 Y5 I5 K7") == "arc 5,5,0 about 5,0,0 by 270 F9");
  BOOST_TEST(cut("G2 X10 I5") == "arc 10,0,0 about 5,0,0 by -180 F9");
  BOOST_TEST(cut("G3 X10 Z2 I5 P3") == "arc 10,0,2 about 5,0,0 by 900 F9");
  BOOST_TEST(cut("X1 / G20 G91 G3 X1 Y1 J1") == "arc 26.4,25.4,0 about 1,25.4,0 by 90 F9");
}

BOOST_AUTO_TEST_CASE(each_plane_turns_about_its_own_normal) {
  BOOST_TEST(cut("G18 G2 Z5 X5 K5") == "arc 5,0,5 about 0,0,5 by -90 F9");
  BOOST_TEST(cut("G19 G2 Y5 Z5 J5") == "arc 0,5,5 about 0,5,0 by -90 F9");
}

BOOST_AUTO_TEST_CASE(a_radius_gives_the_centre) {
  BOOST_TEST(cut("G2 X5 Y5 R5") == "arc 5,5,0 about 5,0,0 by -90 F9");
  BOOST_TEST(cut("G2 X5 Y5 R-5") == "arc 5,5,0 about 0,5,0 by -270 F9");
  BOOST_TEST(cut("G3 X5 Y5 R5") == "arc 5,5,0 about 0,5,0 by 90 F9");
  BOOST_TEST(cut("X0.1 / G3 X0.4 R0.15") == "arc 0.4,0,0 about 0.25,0,0 by 180 F9");
  BOOST_TEST(cut("G2 X10 R5000000") == "arc 10,0,0 about 5,-5000000,0 by -0.0001 F9");
}

BOOST_AUTO_TEST_CASE(ends_that_coincide_make_a_circle) {
  BOOST_TEST(cut("G2 I5") == "arc 0,0,0 about 5,0,0 by -360 F9");
  BOOST_TEST(cut("G91 Y0.1 / Y0.2 / G90 G3 Y0.3 I5") == "arc 0,0.3,0 about 5,0.3,0 by 360 F9");
}

BOOST_AUTO_TEST_CASE(ends_that_nearly_meet_make_no_circle) {
  BOOST_TEST(cut("G2 Y0.000001 I5") == "arc 0,0,0 about 5,0,0 by 0 F9");
  BOOST_TEST(cut("G2 X0.001 I5") == "cut 0.001,0,0 F9");
  BOOST_TEST(cut("G3 X0.001 I5") == "cut 0.001,0,0 F9");
  BOOST_TEST(cut("G2 X0.001 I5 J0.01") == "cut 0.001,0,0 F9");
  BOOST_TEST(cut("G2 I0 J0") == "cut 0,0,0 F9");
}

BOOST_AUTO_TEST_CASE(a_circle_may_leave_a_gap_on_purpose) {
  BOOST_TEST(cut("G3 Y0.01 I5") == "arc 0,0.01,0 about 5,0,0 by 359.8854 F9");
}

BOOST_AUTO_TEST_CASE(scaling_applies_and_a_mirror_reverses) {
  BOOST_TEST(cut("G51 X2 Y2 / G2 X5 Y5 R5") == "arc 10,10,0 about 10,0,0 by -90 F9");
  BOOST_TEST(cut("G51 X-1 / G2 X5 Y5 R5") == "arc -5,5,0 about -5,0,0 by 90 F9");
  BOOST_TEST(cut("G51 X-1 / G2 X5 Y5 I5") == "arc -5,5,0 about -5,0,0 by 90 F9");
}

BOOST_AUTO_TEST_CASE(inverse_time_covers_the_whole_helix) {
  const Arc arc = std::get<Arc>(actions("G93 G2 Z8 I1 F2").front());
  BOOST_TEST(arc.travel.feed_mm_min == 20.345037, boost::test_tools::tolerance(1e-5));
}

BOOST_AUTO_TEST_CASE(impossible_arcs_are_refused) {
  expect_answers({{"G2 X4 I2", 22},
                  {"G2 R2 F9", 26},
                  {"G2 Z1 R2 F9", 32},
                  {"G2 X0 R2 F9", 33},
                  {"G2 X4.005 I2 F9", 0},
                  {"G2 X4.006 I2 F9", 33},
                  {"G2 X200.09 I100 F9", 0},
                  {"G2 X200.11 I100 F9", 33},
                  {"G2 X2000.51 I1000 F9", 33},
                  {"G51 X2 / G2 X4 R9 F9", 33},
                  {"G2 X4 R1.9999 F9", 34},
                  {"G2 X4 K2 F9", 35},
                  {"G2 X4 I2 F9 / X8", 35},
                  {"G2 X4 I2 R2 F9", 36},
                  {"G2 I2 P1.5 F9", 23},
                  {"G2 I2 P0 F9", 39},
                  {"G2 I2 P-1 F9", 39},
                  {"G2 I2 P1001 F9", 39}});
}

BOOST_AUTO_TEST_CASE(chords_keep_to_the_tolerance_and_end_on_the_target) {
  for (const char* line : {"G2 I0.01", "G3 X10 Z3 I5 P2", "G2 X300 R-200", "G3 X0.1 R900"}) {
    const Arc arc = std::get<Arc>(Fixture{}.actions(std::string("F9 ") + line).front());
    const auto radius_at = [&](double x, double y) {
      return norm(x - arc.centre[x_axis], y - arc.centre[y_axis]);
    };
    const double radius = radius_at(0, 0);
    Chords chords(arc, 0.002);
    Point last = arc.start;
    double off_circle = 0;
    double sag = 0;
    double length = 0;
    while (const std::optional<Point> point = chords.next()) {
      const auto [x, y, z] = *point;
      off_circle = std::max(off_circle, std::abs(radius - radius_at(x, y)));
      sag = std::max(sag, radius - radius_at((x + last[x_axis]) / 2, (y + last[y_axis]) / 2));
      length += distance(last, *point);
      last = *point;
    }
    BOOST_TEST_INFO_SCOPE(line);
    BOOST_TEST(off_circle < 1e-9);
    BOOST_TEST(sag <= 0.002);
    BOOST_TEST((chords.count() == 1 || sag > 0.001));
    BOOST_TEST(std::abs(length - length_mm(arc)) < 0.01);
    BOOST_TEST((last == arc.target));
  }
}

BOOST_AUTO_TEST_CASE(unequal_radii_blend_along_the_arc) {
  Chords chords(std::get<Arc>(actions("G2 X1000.4 Z4 I500 F9").front()), 400);
  BOOST_TEST(text_of(*chords.next()) == "500,500.2,2");
  BOOST_TEST(text_of(*chords.next()) == "1000.4,0,4");
  BOOST_TEST(!chords.next());
}

BOOST_AUTO_TEST_CASE(a_tolerance_of_zero_still_ends) {
  BOOST_TEST(Chords(std::get<Arc>(actions("G2 I5 F9").front()), 0).count() == 497);
}

// The sum records this program's own output. Its worth is that the suite also runs on the board's processor.
BOOST_AUTO_TEST_CASE(chords_have_the_same_bits_on_every_platform) {
  std::uint64_t sum = 0;
  for (const char* line : {"G2 X17.3 Y-4.1 R-33.3 F9", "G3 X-60 Y0.7 Z1 R77", "G20 G2 I0.37 J-1.1 P3"}) {
    for (Chords chords(std::get<Arc>(actions(line).front()), 0.002); const auto point = chords.next();) {
      for (const double mm : *point) {
        sum = sum * 31 + std::bit_cast<std::uint64_t>(mm);
      }
    }
  }
  BOOST_TEST(sum == 9275133206517380844U);
}

BOOST_AUTO_TEST_CASE(our_trigonometry_agrees_with_the_c_library) {
  double worst = 0;
  double worst_angle = 0;
  for (int step = -20000; step <= 20000; ++step) {
    const double angle = step * 0.3171;
    const auto [sine, cosine] = sine_cosine(angle);
    worst = std::max({worst, std::abs(sine - std::sin(angle)), std::abs(cosine - std::cos(angle))});
    worst_angle = std::max(worst_angle, std::abs(angle_of(3 * cosine, 3 * sine) - std::atan2(sine, cosine)));
  }
  BOOST_TEST(worst < 4e-16);
  BOOST_TEST(worst_angle < 1e-15);
  BOOST_TEST(angle_of(0, 0) == 0);
  BOOST_TEST(angle_of(-1, 0) == std::numbers::pi);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace gfpulse::gcode
