#include <boost/test/data/test_case.hpp>
#include <boost/test/unit_test.hpp>

#include "rig.hpp"

namespace gfpulse::tests {
namespace {

std::vector<int> burst_lengths(const std::vector<pulse::Byte>& ticks) {
  std::vector<int> lengths;
  bool lit = false;
  for (const pulse::Byte byte : ticks) {
    if (pulse::fires(byte) && !lit) {
      lengths.push_back(0);
    }
    lit = pulse::fires(byte);
    if (lit) {
      ++lengths.back();
    }
  }
  return lengths;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(beam)

BOOST_AUTO_TEST_CASE(without_a_curve_the_level_rises_in_a_line_from_the_floor) {
  const motion::Dose dose(keys_without_curve(), {});
  const std::vector<int> levels{dose.level(0, 1),     dose.level(1, 1),   dose.level(100, 1),
                                dose.level(300, 1),   dose.level(500, 1), dose.level(1000, 1),
                                dose.level(99'999, 1)};
  BOOST_TEST(levels == std::vector({0, 12, 23, 46, 69, 127, 127}), boost::test_tools::per_element());
  BOOST_TEST(dose.level(1000, 0.5) == 69);
  BOOST_TEST(dose.level(1000, 0) == 0);
}

BOOST_AUTO_TEST_CASE(the_scale_settings_move_the_ends) {
  const motion::Dose dose(keys_without_curve(), {.min_s = 55, .max_s = 255, .ceiling_percent = 50});
  BOOST_TEST(dose.level(20, 1) == 12);
  BOOST_TEST(dose.level(155, 1) == 37);
  BOOST_TEST(dose.level(1000, 1) == 63);
}

BOOST_AUTO_TEST_CASE(the_curve_gives_the_density_for_a_share_of_light) {
  const motion::Dose dose({}, {});
  BOOST_TEST(dose.level(1, 1) == 12);
  BOOST_TEST(dose.level(300, 1) == 68);
  BOOST_TEST(dose.level(500, 1) == 102);
  BOOST_TEST(dose.level(1000, 1) == 127);
}

BOOST_AUTO_TEST_CASE(the_corner_gamma_bends_the_light_below_the_programmed_feed_only) {
  const auto level = [](double gamma, double speed_ratio) {
    const config::DoseCurve straight{.name = "custom", .knots = {{50, 50}, {100, 100}}};
    return motion::Dose({.floor_density_percent = 0, .curve = straight, .corner_gamma = gamma}, {})
        .level(800, speed_ratio);
  };
  BOOST_TEST(level(1, 0.5) == 51);
  BOOST_TEST(level(2, 0.5) == 25);
  BOOST_TEST(level(1.3, 0.5) == 41);
  BOOST_TEST(level(0.25, 0.5) == 85);
  BOOST_TEST(level(4, 1.1) == 112);
}

BOOST_DATA_TEST_CASE(density_renders_its_level_in_bursts_that_strike, std::vector({1, 100, 500, 990}),
                     power) {
  MotionRig rig;
  rig.plan({cut_to(10, 0, 1200, power)});
  rig.render();
  const double owed = rig.dose.level(power, 1) * static_cast<double>(rig.ticks.size()) / 127;
  BOOST_TEST(std::abs(static_cast<double>(rig.fire_ticks()) - owed) <= 21);
  std::vector<int> bursts = burst_lengths(rig.ticks);
  bursts.pop_back();
  BOOST_TEST(std::ranges::min(bursts) >= 12);
  BOOST_TEST(std::ranges::max(bursts) <= 80);
  BOOST_TEST(rig.duties() == std::vector<std::int64_t>{127});
}

BOOST_AUTO_TEST_CASE(density_is_only_a_mask_on_analog) {
  const std::vector moves{cut_to(5, 1, 3000, 300, gcode::Laser::dynamic), rapid_to(7),
                          cut_to(9, 0, 3000, 700)};
  MotionRig density;
  MotionRig analog({}, keys_without_curve(config::PowerModel::analog));
  for (MotionRig* rig : {&density, &analog}) {
    rig->plan(moves);
    rig->render();
  }
  BOOST_TEST(density.fire_ticks() < analog.fire_ticks());
  BOOST_TEST(std::ranges::equal(density.ticks, analog.ticks, [](pulse::Byte masked, pulse::Byte whole) {
    return masked == whole || (masked | pulse::fire_bit) == whole;
  }));
}

BOOST_AUTO_TEST_CASE(an_analog_duty_changes_between_the_steps_of_two_cuts) {
  MotionRig rig({}, keys_without_curve(config::PowerModel::analog));
  rig.plan({cut_to(3, 0, 3000, 300), cut_to(6, 0, 3000, 500)});
  rig.render();
  BOOST_TEST(rig.duties() == (std::vector<std::int64_t>{46, 69}));
  BOOST_TEST(rig.marks.back().tick > rig.step_ticks(x_axis)[639]);
  BOOST_TEST(rig.marks.back().tick <= rig.step_ticks(x_axis)[640]);
}

BOOST_AUTO_TEST_CASE(a_rapid_between_two_cuts_is_dark) {
  MotionRig rig;
  gcode::Move rapid = cut_to(15, 0, 0);
  rapid.travel.kind = gcode::Travel::Kind::rapid;
  rig.plan({cut_to(3, 0, 1200), rapid, cut_to(18, 0, 1200)});
  rig.render();
  const std::vector<Ticks> steps = rig.step_ticks(x_axis);
  BOOST_TEST(rig.fire_ticks(0, steps[639]) == steps[639]);
  BOOST_TEST(rig.fire_ticks(steps[640], steps[3199] + 1) == 0);
  BOOST_TEST(rig.fire_ticks(steps[3200]) == std::ssize(rig.ticks) - steps[3200]);
}

BOOST_AUTO_TEST_CASE(a_withdrawn_permit_is_never_valid_again) {
  MotionRig rig;
  rig.plan({cut_to(10, 0, 1200)});
  rig.render(1000);
  const std::int64_t first = rig.queue.valid_permit;
  rig.beam.permit(false);
  BOOST_TEST(rig.queue.valid_permit == 0);
  rig.render(2000);
  rig.beam.permit(true);
  rig.render(3000);
  BOOST_TEST(rig.fire_ticks(1000, 2000) == 0);
  BOOST_TEST(rig.fire_ticks() == 2000);
  BOOST_TEST(rig.queue.valid_permit > first);
  BOOST_TEST(rig.marks.back().tick == 2000);
  BOOST_TEST(rig.marks.back().value == rig.queue.valid_permit);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace gfpulse::tests
