#include "bench/speed/steps.hpp"

#include <boost/test/unit_test.hpp>
#include <cmath>

namespace gfpulse::tests {
namespace {

constexpr double steps_in_mm = 32 / 0.15;
constexpr double ticks_in_s = 112640;

// 30 mm at 100 mm/s and 700 mm/s2, which takes 0.3 s and one ramp's time. Each step is on its nearest tick.
std::vector<Ticks> ideal_move() {
  constexpr double ramp_s = 100.0 / 700;
  const auto seconds_to = [&](double mm) {
    return mm < 50 * ramp_s ? std::sqrt(mm / 350) : ramp_s / 2 + mm / 100;
  };
  std::vector<Ticks> steps(6400);
  for (std::size_t index = 0; index < steps.size(); ++index) {
    const double mm = (static_cast<double>(index) + 0.5) / steps_in_mm;
    steps[index] = std::llround(ticks_in_s * (mm < 15 ? seconds_to(mm) : 0.3 + ramp_s - seconds_to(30 - mm)));
  }
  return steps;
}

BOOST_AUTO_TEST_CASE(a_power_byte_takes_no_tick) {
  const std::vector<pulse::Byte> stream{0xff, 0x01, 0x04, 0x81, 0x13};
  BOOST_TEST(speed::step_ticks(stream, x_axis) == (std::vector<Ticks>{0, 2}));
}

BOOST_AUTO_TEST_CASE(an_ideal_move_measures_as_one) {
  const std::vector<Ticks> steps = ideal_move();
  BOOST_TEST(speed::trapezoid_error(steps, 100) < 0.7);
  BOOST_TEST(speed::jitter(speed::between_mm(steps, 10, 20)) == 1);
  BOOST_TEST(std::abs(speed::mean_speed_mm_s(speed::between_mm(steps, 10, 20)) - 100) < 0.02);
  BOOST_TEST(std::abs(to_seconds(speed::braking_start(steps, 100)) - 0.3) < 1e-4);
  BOOST_CHECK_THROW(speed::between_mm(steps, 10, 31), std::runtime_error);
}

BOOST_AUTO_TEST_CASE(a_pause_in_mid_move_shows_in_the_error_and_the_jitter) {
  std::vector<Ticks> steps = ideal_move();
  for (Ticks& tick : std::span(steps).subspan(4000)) {
    tick += 16;  // Three steps' time.
  }
  BOOST_TEST(speed::trapezoid_error(steps, 100) > 3.4);
  BOOST_TEST(speed::jitter(speed::between_mm(steps, 10, 20)) >= 16);
}

}  // namespace
}  // namespace gfpulse::tests
