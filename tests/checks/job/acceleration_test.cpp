#include <boost/test/unit_test.hpp>
#include <cmath>
#include <functional>

#include "checks/job/pen.hpp"
#include "checks/verdicts.hpp"

namespace gfpulse::tests {
namespace {

constexpr std::string_view within_acceleration = "stream.within-acceleration";

// Follows a path that gives the position for each time.
Pen traced(double seconds, const std::function<Point(double)>& path) {
  Pen pen;
  Steps head{};
  for (int tick = 0; tick < seconds * 28160; ++tick) {
    pen.wait(1);
    const Steps next = pen.setup.mechanics.to_steps(path(tick / 28160.0));
    for (const Axis axis : all_axes) {
      if (next[axis] != head[axis]) {
        pen.bytes.back() |= pulse::step(axis, next[axis] > head[axis]);
      }
    }
    head = next;
  }
  return pen;
}

std::string_view without_job(const Pen& pen) {
  return outcome_of(checks::judge_stream(pen.setup, pen.bytes), within_acceleration);
}

Pen ramp(Axis axis, double acceleration) {
  return traced(0.2, [=](double t) {
    Point point{};
    point[axis] = acceleration * t * t / 2;
    return point;
  });
}

BOOST_AUTO_TEST_SUITE(acceleration)

BOOST_AUTO_TEST_CASE(each_axis_has_its_own_limit) {
  BOOST_TEST(without_job(ramp(x_axis, 800)) == "pass");
  BOOST_TEST(without_job(ramp(y_axis, 800)) == "failure");
  BOOST_TEST(without_job(ramp(x_axis, 900)) == "failure");
}

BOOST_AUTO_TEST_CASE(on_a_curve_only_the_change_of_speed_counts) {
  // 100 mm/s on a radius of 5 mm pulls 2000 mm/s2, which junction deviation allows.
  const auto circling = [](double acceleration) {
    return traced(0.5, [=](double t) {
      const double ramp_s = std::min(t, 100 / acceleration);
      const double angle = (acceleration * ramp_s * ramp_s / 2 + 100 * (t - ramp_s)) / 5;
      return Point{5 * std::sin(angle), 5 - 5 * std::cos(angle), 0};
    });
  };
  BOOST_TEST(without_job(circling(590)) == "pass");
  BOOST_TEST(without_job(circling(2000)) == "failure");
}

BOOST_AUTO_TEST_CASE(a_dead_stop_is_a_fault_only_in_a_job_that_ran_undisturbed) {
  constexpr std::string_view job = "G0 X14";
  Pen pen = ramp(x_axis, 700);
  BOOST_TEST(outcome_of(pen.judge(job), within_acceleration) == "failure");
  BOOST_TEST(without_job(pen.hold()) == "pass");
  BOOST_TEST(pen.judge(job)[within_acceleration].findings.count == 1);
  pen.setup.history.stalled = true;
  BOOST_TEST(outcome_of(pen.judge(job), within_acceleration) == "pass");
}

BOOST_AUTO_TEST_CASE(a_factory_file_is_not_bound) {
  Pen pen = ramp(x_axis, 2000);
  pen.setup.factory = true;
  BOOST_TEST(without_job(pen) == "skipped");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace gfpulse::tests
