#include <fmt/core.h>

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <string>

#include "checks/job/judging/level_scale.hpp"
#include "checks/job/pen.hpp"
#include "checks/verdicts.hpp"

// Our controller scales M4 by the present speed, so its streams never use what the rules allow for Grbl's
// lead.
namespace gfpulse::tests {
namespace {

// A cut from rest to rest.
struct Trapezoid {
  double length_mm;
  double feed_mm_s;
  double acceleration;
  double top = std::min(feed_mm_s, std::sqrt(length_mm* acceleration));
  double seconds = length_mm / top + top / acceleration;

  double speed_at(double t) const { return std::clamp(acceleration * std::min(t, seconds - t), 0.0, top); }
};

// Each 10 ms segment takes its level from the speed at its end, and is dark if that is zero.
void cut_as_grbl_does(Pen& pen, Axis axis, double length_mm, double feed_mm_min, double power) {
  constexpr double segment_s = 0.010;
  const config::Mechanics& mechanics = pen.setup.mechanics;
  const checks::job::LevelScale scale(pen.setup);
  const Trapezoid cut{length_mm, feed_mm_min / 60, mechanics.acceleration_mm_s2[axis]};
  const double tick_s = 1 / static_cast<double>(mechanics.tick_rate.hertz);
  double steps_due = 0.5;
  for (int tick = 0; tick * tick_s < cut.seconds; ++tick) {
    const double t = (tick + 0.5) * tick_s;
    const double speed = cut.speed_at(std::ceil(t / segment_s) * segment_s);
    pen.level(speed > 0 ? scale.lowest({.power = power}, speed / cut.feed_mm_s) : 0).wait(1);
    steps_due += cut.speed_at(t) * tick_s * mechanics.steps_per_mm(axis);
    if (steps_due >= 1) {
      --steps_due;
      pen.bytes.back() |= pulse::step(axis, true);
    }
  }
}

void expect_stairs_to_get_their_dose(const Pen& blank) {
  for (const double feed : {600, 3000, 12000}) {
    for (const double power : {30, 300, 1000}) {
      Pen pen = blank;
      std::string job = fmt::format("G91 M4 G1 F{} S{}\n", feed, power);
      for (const double length_mm : {0.3, 0.75, 3.0, 1.5, 6.0}) {
        job += fmt::format("X{0}\nY{0}\n", length_mm);
        cut_as_grbl_does(pen, x_axis, length_mm, feed, power);
        cut_as_grbl_does(pen, y_axis, length_mm, feed, power);
      }
      BOOST_TEST_CONTEXT("F" << feed << " S" << power) { BOOST_TEST(faults_in(pen.judge(job)) == ""); }
    }
  }
}

BOOST_AUTO_TEST_CASE(m4_may_take_each_level_from_the_end_of_a_segment) {
  const config::DoseCurve steep{"steep", {{20, 5}, {25, 60}, {90, 95}}};
  for (const config::PowerModel model : {config::PowerModel::analog, config::PowerModel::density}) {
    for (const int microsteps : {8, 32}) {
      for (const config::DoseCurve& curve : {config::DoseCurve{}, config::DoseCurve{"off", {}}, steep}) {
        Pen pen(model, microsteps);
        pen.setup.laser = {.model = model, .curve = curve};
        BOOST_TEST_CONTEXT(name(model) << ", " << microsteps << " microsteps, curve " << curve.name) {
          expect_stairs_to_get_their_dose(pen);
        }
      }
    }
  }
}

}  // namespace
}  // namespace gfpulse::tests
