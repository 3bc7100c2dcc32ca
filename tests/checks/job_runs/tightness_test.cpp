#include <fmt/core.h>

#include <boost/test/unit_test.hpp>

#include "checks/judged_run.hpp"
#include "checks/verdicts.hpp"

// The controller runs one job, and its stream is judged against another that differs a little.
namespace gfpulse::tests {
namespace {

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

// At full speed, and with no S0 pixel whose edge would give a shift away.
std::string grey_row(double pixel_mm, int shift) {
  std::string job = "G91 M4\nG1 X40 F12000 S500\n";
  for (int pixel = shift; pixel < shift + 300; ++pixel) {
    job += fmt::format("X{} S{}\n", pixel_mm, 50 + pixel * pixel * 37 % 941);
  }
  return job + "X40 S500\n";
}

BOOST_AUTO_TEST_CASE(one_changed_word_is_caught_at_its_line) {
  const std::string job =
      "G0 X5 Y5\nM4 S600\nG1 X20 F3000\nG1 Y8 S400\nG1 X17 S601\nG0 X15\nG2 X9 I-3\nG1 Y5\n";
  in_every_mode([&](const std::string& configuration) {
    const auto expect = [&](std::string_view from, std::string_view to, std::string_view rule, int line) {
      const std::string changed = replaced(job, from, to);
      BOOST_TEST(failing_line(judged_run(configuration, job, changed), rule) == line, to);
    };
    expect("S400", "S200", "job.power-as-commanded", 4);
    expect("S600", "S500", "job.no-overdose", 3);
    expect("S600", "S1000", "job.no-underdose", 3);
    expect("G1 X17", "G0 X17", "job.fire-only-in-cuts", 5);
    expect("G0 X15", "G1 X15", "job.cuts-lit", 6);
    expect("Y8", "Y8.2", "job.stays-on-path", 4);
    expect("Y8", "Y7.8", "job.stays-on-path", 4);
    expect("X17", "X17.2", "job.fire-only-in-cuts", 6);
    expect("G2", "G3", "job.stays-on-path", 7);
    expect("F3000", "F2800", "job.within-feed", 3);
  });
}

BOOST_AUTO_TEST_CASE(half_the_power_is_an_underdose_on_a_cut_that_is_all_ramp) {
  const auto expect = [](std::string_view configuration, int length_mm, int feed) {
    const auto job = [&](int s) {
      return fmt::format("M4 S600\nG1 X15 F{}\nY{} S{}\nX12 S600", feed, length_mm, s);
    };
    for (const int power : {200, 400, 1000}) {
      BOOST_TEST(failing_line(judged_run(configuration, job(power / 2), job(power)), "job.no-underdose") == 3,
                 configuration << ", " << length_mm << " mm at S" << power);
    }
  };
  in_every_mode([&](const std::string& configuration) { expect(configuration, 10, 12000); });
  expect("laser_power_model = analog", 3, 3000);
}

BOOST_AUTO_TEST_CASE(m3_does_not_pass_for_m4_nor_m4_for_m3) {
  const std::string m3 = "M3 S600\nG1 X20 F3000";
  const std::string m4 = replaced(m3, "M3", "M4");
  in_every_mode([&](const std::string& configuration) {
    BOOST_TEST(failing_line(judged_run(configuration, m3, m4), "job.power-as-commanded") == 2);
    BOOST_TEST(failing_line(judged_run(configuration, m4, m3), "job.power-as-commanded") == 2);
  });
}

BOOST_AUTO_TEST_CASE(a_fine_engraving_shifted_by_a_pixel_or_two_is_caught) {
  in_every_mode([&](const std::string& configuration) {
    for (const auto& [pixel_mm, shift] : {std::pair{0.1, 1}, {0.05, 2}}) {
      const std::string job = grey_row(pixel_mm, 0);
      BOOST_TEST(faults_in(judged_run(configuration, job, job)) == "");
      const checks::Judgement shifted = judged_run(configuration, job, grey_row(pixel_mm, shift));
      BOOST_TEST(shifted["job.power-as-commanded"].findings.count >= 10, pixel_mm);
    }
  });
}

}  // namespace
}  // namespace gfpulse::tests
