#include <boost/test/unit_test.hpp>
#include <cmath>

#include "property.hpp"
#include "rig.hpp"

// NOLINTNEXTLINE(modernize-concat-nested-namespaces): the inner one is the suite macro's
namespace gfpulse::tests {

BOOST_AUTO_TEST_SUITE(planner)

BOOST_AUTO_TEST_CASE(a_lone_move_and_a_reversal_end_at_rest) {
  MotionRig rig;
  rig.plan({cut_to(30, 0, 6000)});
  BOOST_TEST(rig.planner.front_exit_sq() == 0);
  rig.plan({cut_to(0, 0, 6000)});
  BOOST_TEST(rig.planner.front_exit_sq() == 0);
}

BOOST_AUTO_TEST_CASE(a_square_corner_is_taken_at_the_junction_deviation_speed) {
  MotionRig rig;
  rig.plan({cut_to(30, 0, 6000), cut_to(30, 30, 6000)});
  // Radius 0.01 * 0.70711 / 0.29289 mm, at Y's 590 mm/s² along a diagonal.
  BOOST_TEST(rig.planner.front_exit_sq() == 0.0241421 * 590 * std::sqrt(2.0),
             boost::test_tools::tolerance(1e-5));
}

BOOST_AUTO_TEST_CASE(the_exit_leaves_room_to_stop_within_the_queue) {
  MotionRig rig;
  rig.plan({cut_to(30, 0, 12000), cut_to(31.5, 0, 12000), cut_to(33, 0, 12000)});
  BOOST_TEST(rig.planner.front_exit_sq() == 2 * 700 * 3.0, boost::test_tools::tolerance(1e-9));
}

BOOST_AUTO_TEST_CASE(each_axis_keeps_to_its_own_limits) {
  MotionRig rig;
  rig.plan({rapid_to(30, 30)});
  BOOST_TEST(rig.planner.front().top_speed == 200 * std::sqrt(2.0), boost::test_tools::tolerance(1e-9));
  BOOST_TEST(rig.planner.front().acceleration == 590 * std::sqrt(2.0), boost::test_tools::tolerance(1e-9));
}

BOOST_AUTO_TEST_CASE(a_move_without_a_step_is_dropped_and_one_without_travel_is_dark) {
  MotionRig rig;
  rig.plan({cut_to(0.002, 0, 600)});
  BOOST_TEST(rig.planner.empty());
  gcode::Move plunge = cut_to(0.002, 0, 100);
  plunge.target[z_axis] = -1;
  rig.plan({plunge});
  BOOST_TEST(rig.planner.front().power == 0);
}

BOOST_AUTO_TEST_CASE(the_sliding_minimum_equals_a_backward_pass) {
  check_property(100, [] {
    MotionRig rig;
    motion::Planner shadow(rig.mechanics, 1000);
    const protocol::Overrides overrides{.feed = *rc::gen::inRange(10, 201)};
    Point at{};
    for (int count = *rc::gen::inRange(1, 60); count > 0; --count) {
      at = {at[x_axis] + *rc::gen::inRange(-5, 60) / 20.0, at[y_axis] + *rc::gen::inRange(-3, 4) / 50.0, 0};
      const gcode::Move move = cut_to(at[x_axis], at[y_axis], *rc::gen::element(600, 6000, 12000));
      rig.planner.push(move);
      shadow.push(move);
    }
    rig.planner.set_overrides(overrides);
    std::vector<motion::Block> blocks;
    for (; !shadow.empty(); shadow.pop()) {
      blocks.push_back(shadow.front());
    }
    std::vector<double> exits_sq(blocks.size());
    for (std::size_t next = blocks.size(); next-- > 1;) {
      const motion::Block& block = blocks[next];
      const double speed = std::min(block.cruise_speed(overrides), blocks[next - 1].cruise_speed(overrides));
      exits_sq[next - 1] = std::min(
          {block.junction_sq, speed * speed, exits_sq[next] + 2 * block.acceleration * block.length_mm});
    }
    for (const double exit_sq : exits_sq) {
      RC_ASSERT(std::abs(rig.planner.front_exit_sq() - exit_sq) < 1e-6);
      rig.planner.pop();
    }
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace gfpulse::tests
