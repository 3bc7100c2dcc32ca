#include <boost/test/unit_test.hpp>
#include <string>

#include "checks/job/pen.hpp"
#include "checks/verdicts.hpp"

namespace gfpulse::tests {
namespace {

using config::PowerModel;
constexpr std::array both_models{PowerModel::analog, PowerModel::density};
constexpr std::string_view one_cut = "M3 S500\nG1 X6 F660";

BOOST_AUTO_TEST_SUITE(light)

BOOST_AUTO_TEST_CASE(a_cut_may_be_held_but_must_resume_lit) {
  for (const PowerModel model : both_models) {
    const Pen held = Pen(model).level(69).go(101).pace(200).go(2).wait(17).hold().pace(48);
    BOOST_TEST(faults_in(Pen(held).go(217).judge(one_cut)) == "");
    BOOST_TEST(failing_line(Pen(held).level(0).go(8).level(69).go(209).judge(one_cut), "job.cuts-lit") == 2);
  }
}

BOOST_AUTO_TEST_CASE(a_controller_that_never_fires_fails_even_on_specks) {
  std::string specks = "M3 G91 F660\n";
  for (int pixel = 0; pixel < 20; ++pixel) {
    specks += "G1 X0.0375 S1000\nX0.0375 S0\n";
  }
  for (const PowerModel model : both_models) {
    BOOST_TEST(outcome_of(Pen(model).go(80).judge(specks), "job.cuts-lit") == "failure");
  }
}

BOOST_AUTO_TEST_CASE(a_dark_m4_cut_fails_even_with_no_floor) {
  Pen pen;
  pen.setup.laser.floor_analog_percent = 0;
  BOOST_TEST(failing_line(pen.pace(480).go(80).judge("M4 S500\nG1 X1.5 F66"), "job.no-underdose") == 2);
}

BOOST_AUTO_TEST_CASE(a_slow_cut_is_no_burn_at_rest) {
  for (const PowerModel model : both_models) {
    const Pen slow = Pen(model).pace(15840).level(69).go(8);
    BOOST_TEST(faults_in(slow.judge("M3 S500\nG1 X0.15 F2")) == "");
    BOOST_TEST(failing_line(slow.judge("M3 S500\nG1 X0.15 F20"), "stream.fire-near-step") == 2);
  }
}

BOOST_AUTO_TEST_CASE(a_quick_cut_may_not_stand_lit_for_what_a_slow_one_may) {
  const auto standing = [](PowerModel model, int ticks) {
    return Pen(model).level(69).go(160).wait(ticks).go(160);
  };
  BOOST_TEST(faults_in(standing(PowerModel::analog, 200).judge(one_cut)) == "");
  BOOST_TEST(failing_line(standing(PowerModel::analog, 600).judge(one_cut), "stream.no-lit-rest") == 2);

  const checks::Judgement dithered = standing(PowerModel::density, 1200).judge(one_cut);
  BOOST_TEST(outcome_of(dithered, "stream.no-lit-rest") == "pass");
  BOOST_TEST(failing_line(dithered, "stream.fire-near-step") == 2);
}

BOOST_AUTO_TEST_CASE(a_level_too_high_or_too_low_fails_twice_over) {
  for (const PowerModel model : both_models) {
    const checks::Judgement hot = Pen(model).level(80).go(320).judge(one_cut);
    BOOST_TEST(failing_line(hot, "job.power-as-commanded") == 2);
    BOOST_TEST(failing_line(hot, "job.no-overdose") == 2);
    BOOST_TEST(outcome_of(hot, "job.no-underdose") == "pass");

    const checks::Judgement cold = Pen(model).level(58).go(320).judge(one_cut);
    BOOST_TEST(failing_line(cold, "job.power-as-commanded") == 2);
    BOOST_TEST(failing_line(cold, "job.no-underdose") == 2);
    BOOST_TEST(outcome_of(cold, "job.no-overdose") == "pass");
  }
}

BOOST_AUTO_TEST_CASE(the_dose_curve_and_the_scale_set_the_level) {
  Pen curved;
  curved.setup.laser.curve = {};
  BOOST_TEST(faults_in(curved.level(68).go(80).level(102).go(80).judge("M3 S300\nG1 X1.5 F660\nX3 S500")) ==
             "");
  BOOST_TEST(failing_line(curved.judge("M3 S300\nG1 X1.5 F660\nX3 S550"), "job.power-as-commanded") == 3);
  BOOST_TEST(faults_in(Pen().level(127).go(80).judge("$30=255\nM3 S255\nG1 X1.5 F660")) == "");
}

BOOST_AUTO_TEST_CASE(m4_follows_the_speed_and_m3_does_not) {
  // A quarter of the feed: S1000 scales to S250, which is level 40.
  const Pen scaled = Pen().level(40).go(320);
  const Pen unscaled = Pen().level(127).go(320);
  BOOST_TEST(faults_in(scaled.judge("M4 S1000\nG1 X6 F2640")) == "");
  BOOST_TEST(failing_line(unscaled.judge("M4 S1000\nG1 X6 F2640"), "job.no-overdose") == 2);
  BOOST_TEST(faults_in(unscaled.judge("M3 S1000\nG1 X6 F2640")) == "");
  BOOST_TEST(failing_line(scaled.judge("M3 S1000\nG1 X6 F2640"), "job.power-as-commanded") == 2);
}

BOOST_AUTO_TEST_CASE(m4_may_go_out_in_mid_pulse_just_before_a_stop) {
  const Pen pen = Pen(PowerModel::density).pace(96).level(69).go(78).wait(13).level(0).go(2);
  BOOST_TEST(faults_in(pen.judge("M4 S500\nG1 X1.5 F330")) == "");
}

BOOST_AUTO_TEST_CASE(an_engraving_shifted_by_one_pixel_fails) {
  constexpr std::array<std::pair<int, int>, 3> shades{{{100, 23}, {500, 69}, {1000, 127}}};
  std::string job = "M3 G91 F660\n";
  for (std::size_t pixel = 0; pixel < 30; ++pixel) {
    job += "G1 X0.075 S" + std::to_string(shades[pixel % 3].first) + "\n";
  }
  for (const PowerModel model : both_models) {
    const auto engraved = [&](std::size_t shift) {
      Pen pen(model);
      for (std::size_t pixel = 0; pixel < 30; ++pixel) {
        pen.level(shades[(pixel + shift) % 3].second).go(4);
      }
      return pen.judge(job);
    };
    BOOST_TEST(faults_in(engraved(0)) == "");
    BOOST_TEST(failing_line(engraved(1), "job.power-as-commanded") == 2);
    BOOST_TEST(engraved(1)["job.power-as-commanded"].findings.count >= 20);
  }
}

BOOST_AUTO_TEST_CASE(the_wrong_power_model_is_named_and_its_rules_are_not_judged) {
  for (const PowerModel model : both_models) {
    Pen pen = Pen(model).level(69).go(320);
    pen.setup.laser.model = model == PowerModel::analog ? PowerModel::density : PowerModel::analog;
    const checks::Judgement judgement = pen.judge(one_cut);
    BOOST_TEST(mentions(judgement, "job.matches-setup", "laser_power_model"));
    BOOST_TEST(checks::count(judgement.cases).failures == 1);
    BOOST_TEST(outcome_of(judgement, "job.power-as-commanded") == "error");
    BOOST_TEST(outcome_of(judgement, "job.stays-on-path") == "pass");
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace gfpulse::tests
