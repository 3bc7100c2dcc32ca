#include "checks/views/show/output.hpp"

#include <fmt/core.h>

#include <boost/test/unit_test.hpp>
#include <random>

namespace gfpulse::views {

BOOST_AUTO_TEST_CASE(numbers_are_spelled_as_fmt_spells_them) {
  std::vector<double> values{0, -0.0, -1e-9, 0.5, 0.125, 0.375, 0.9999996, -99.9995, 1234567890.12345};
  for (int steps = -2000; steps < 2000; ++steps) {
    values.push_back(steps * 0.15 / 32);  // Many are a hair from a tie.
  }
  std::minstd_rand random(6);
  for (int count = 0; count < 4000; ++count) {
    values.push_back(std::ldexp(static_cast<double>(random()), -(count % 40)));
  }

  std::string text;
  std::string expected;
  const Write write = [&](std::string_view more) { text += more; };
  Output output(write);
  for (const double value : values) {
    const auto count = static_cast<std::int64_t>(std::abs(value));
    output.put_fixed(7, value, 1);
    output.put_fixed(9, value, 3);
    output.put_fixed(0, value, 5);
    output.put_count(5, count);
    output.put('\n');
    expected += fmt::format("{0:7.1f}{0:9.3f}{0:.5f}{1:5}\n", value, count);
  }
  output.flush();
  const auto same = static_cast<std::size_t>(std::ranges::mismatch(text, expected).in1 - text.begin());
  BOOST_TEST(text.substr(same, 40) == expected.substr(same, 40), "they differ from byte " << same);
}

}  // namespace gfpulse::views
