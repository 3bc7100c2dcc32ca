#include <boost/test/data/test_case.hpp>
#include <boost/test/unit_test.hpp>
#include <cmath>

#include "property.hpp"
#include "rig.hpp"

namespace gfpulse::tests {
namespace {

// Where a move from rest to rest is after `t` seconds, if it is long enough to reach its speed.
double ideal_trapezoid_mm(double t, double length, double speed, double acceleration) {
  const double ramp = speed / acceleration;
  const double left = std::max(length / speed + ramp - t, 0.0);
  if (t < ramp) {
    return acceleration * t * t / 2;
  }
  return left < ramp ? length - acceleration * left * left / 2 : speed * (t - ramp / 2);
}

std::vector<gcode::Move> random_moves() {
  std::vector<gcode::Move> moves;
  Point at{};
  for (int count = *rc::gen::inRange(1, 12); count > 0; --count) {
    const double scale = *rc::gen::element(0.0003, 0.003, 0.03);
    at[x_axis] += *rc::gen::resize(100, rc::gen::inRange(-100, 100)) * scale;
    at[y_axis] += *rc::gen::resize(100, rc::gen::inRange(-100, 100)) * scale * *rc::gen::element(0, 1);
    moves.push_back(cut_to(at[x_axis], at[y_axis], *rc::gen::element(1500, 3000, 40000),
                           *rc::gen::element(0, 80, 500, 1000),
                           *rc::gen::element(gcode::Laser::constant, gcode::Laser::dynamic)));
    at[z_axis] += *rc::gen::weightedElement<double>({{10, 0}, {1, 0.3}});
    moves.back().target[z_axis] = at[z_axis];
  }
  return moves;
}

// At the lowest rate every tick may carry a step.
config::Mechanics random_mechanics() {
  config::Mechanics mechanics{.microsteps = *rc::gen::element(8, 16, 32)};
  mechanics.tick_rate.hertz = *rc::gen::element(3520 * mechanics.microsteps, 1000, 10000);
  return mechanics;
}

// Holds, resumes and overrides at fixed ticks.
void render_with_meddling(MotionRig& rig, const std::vector<int>& meddling, Ticks stride) {
  for (const int choice : meddling) {
    rig.render(std::ssize(rig.ticks) + choice, stride);
    if (choice % 3 == 0) {
      rig.planner.set_overrides({.feed = 30 + choice % 171, .power = 10 + choice % 191});
      rig.renderer.overrides_changed();
    } else {
      rig.renderer.set_braking(choice % 3 == 1);
    }
  }
  rig.renderer.set_braking(false);
  rig.render(MotionRig::forever, stride);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(renderer)

BOOST_DATA_TEST_CASE(a_move_stays_within_a_step_of_the_ideal_trapezoid, std::vector({8, 16, 32}),
                     microsteps) {
  MotionRig rig({.microsteps = microsteps});
  rig.plan({cut_to(60, 0, 9000)});
  rig.render();
  double worst = 0;
  std::int64_t steps = 0;
  for (std::size_t tick = 0; tick < rig.ticks.size(); ++tick) {
    steps += pulse::motion_of(rig.ticks[tick], x_axis);
    const double t = static_cast<double>(tick + 1) / static_cast<double>(rig.mechanics.tick_rate.hertz);
    const double ideal = ideal_trapezoid_mm(t, 60, 150, 700) * rig.mechanics.steps_per_mm(x_axis);
    worst = std::max(worst, std::abs(static_cast<double>(steps) - ideal));
  }
  BOOST_TEST(worst <= 0.501);
  BOOST_TEST(steps == 400 * microsteps);
}

BOOST_AUTO_TEST_CASE(the_minor_axis_jitters_by_one_tick_at_most) {
  MotionRig rig;
  rig.plan({cut_to(100, 37, 6000)});
  rig.render();
  const std::vector<Ticks> steps = rig.step_ticks(y_axis);
  std::vector<Ticks> intervals;
  for (std::size_t step = steps.size() / 4; step < steps.size() * 3 / 4; ++step) {
    intervals.push_back(steps[step + 1] - steps[step]);
  }
  BOOST_TEST(std::ranges::max(intervals) - std::ranges::min(intervals) == 1);
}

BOOST_AUTO_TEST_CASE(a_long_slow_move_does_not_drift) {
  MotionRig rig({.microsteps = 8});
  rig.plan({cut_to(3, 0, 7)});
  rig.render();
  BOOST_TEST(rig.net_steps()[x_axis] == 160);
  BOOST_TEST(std::abs(rig.seconds() - (3 * 60 / 7.0 + 7 / 60.0 / 700)) < 1.0 / 28160);
}

BOOST_AUTO_TEST_CASE(a_raster_is_as_fast_as_one_move) {
  MotionRig rig;
  for (int pixel = 1; pixel <= 1000; ++pixel) {
    rig.plan({cut_to(pixel * 0.1, 0, 12000, pixel % 2 == 0 ? 200 : 800, gcode::Laser::dynamic)});
  }
  rig.render();
  BOOST_TEST(rig.seconds() == 100 / 200.0 + 200 / 700.0, boost::test_tools::tolerance(1e-4));
}

BOOST_AUTO_TEST_CASE(a_hold_brakes_at_the_acceleration_limit_and_the_move_then_completes) {
  MotionRig rig;
  rig.plan({cut_to(60, 0, 6000)});
  rig.render(33'792);  // 0.3 s, at 22.857 mm.
  rig.renderer.set_braking(true);
  rig.render();
  BOOST_TEST(rig.renderer.produced_position()[x_axis] == 6400);  // 7.143 mm further.
  BOOST_TEST(rig.seconds() == 0.3 + 100 / 700.0, boost::test_tools::tolerance(1e-4));
  rig.renderer.set_braking(false);
  rig.render();
  BOOST_TEST(rig.net_steps()[x_axis] == 12800);
  BOOST_TEST(rig.fire_ticks() == std::ssize(rig.ticks));
}

BOOST_DATA_TEST_CASE(no_step_moves_with_the_arrival_of_the_next_line, std::vector<Ticks>({1, 777, 20'000}),
                     tick) {
  MotionRig early;
  early.plan({cut_to(30, 3, 6000), cut_to(60, 7, 6000)});
  early.render();
  MotionRig late;
  late.plan({cut_to(30, 3, 6000)});
  late.render(tick);
  late.plan({cut_to(60, 7, 6000)});
  late.render();
  BOOST_TEST((early.ticks == late.ticks));
}

BOOST_AUTO_TEST_CASE(any_job_ends_on_its_target_and_the_stride_changes_no_byte) {
  check_property(150, [] {
    const config::Mechanics mechanics = random_mechanics();
    const auto keys =
        keys_without_curve(*rc::gen::element(config::PowerModel::density, config::PowerModel::analog));
    const std::vector<gcode::Move> moves = random_moves();
    const auto meddling = *rc::gen::container<std::vector<int>>(rc::gen::inRange(0, 900));
    MotionRig whole(mechanics, keys);
    MotionRig pieces(mechanics, keys);
    whole.plan(moves);
    pieces.plan(moves);
    render_with_meddling(whole, meddling, 10'000);
    render_with_meddling(pieces, meddling, *rc::gen::inRange(1, 200));
    RC_ASSERT(whole.net_steps() == mechanics.to_steps(moves.back().target));
    RC_ASSERT(whole.renderer.produced_position() == whole.net_steps());
    RC_ASSERT_FALSE(whole.ticks != pieces.ticks);
    RC_ASSERT(whole.duties() == pieces.duties());
  });
}

BOOST_AUTO_TEST_CASE(a_move_that_stopped_dead_goes_on_from_rest) {
  MotionRig rig;
  rig.plan({cut_to(60, 0, 6000), cut_to(60, 10, 6000)});
  rig.render(33'792);
  const Steps stopped = rig.renderer.produced_position();
  rig.renderer.reset(stopped);
  rig.planner.restart_from(stopped);
  rig.render();
  BOOST_TEST(rig.step_ticks(x_axis)[static_cast<std::size_t>(stopped[x_axis])] == 33'792 + 291);
  BOOST_TEST((rig.net_steps() == Steps{12800, 2133, 0}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace gfpulse::tests
