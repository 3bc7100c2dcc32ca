#include <fmt/format.h>

#include <boost/test/unit_test.hpp>
#include <fstream>
#include <sstream>

#include "controller/config/config.hpp"
#include "controller/settings/alarm.hpp"
#include "controller/settings/table.hpp"

namespace gfpulse::settings {
namespace {

// A failure prints the text that the page lacks.
void expect_in_manual(const std::string& text) {
  std::ostringstream page;
  page << std::ifstream(GFPULSE_SOURCE_DIR "/docs/settings.md").rdbuf();
  BOOST_TEST(page.str().find(text) != std::string::npos, "docs/settings.md lacks:\n" << text);
}

BOOST_AUTO_TEST_SUITE(manual)

BOOST_AUTO_TEST_CASE(lists_the_settings) {
  std::string rows;
  for (const Setting& setting : setting_table()) {
    rows += fmt::format("| `${}` | {} | {:g} | {} | {} | {} |\n", setting.id, setting.name, setting.initial,
                        name(setting.policy), setting.allowed_values(), setting.description);
  }
  expect_in_manual("|\n" + rows + "\n");
}

BOOST_AUTO_TEST_CASE(lists_the_alarms) {
  std::string rows;
  for (const AlarmEntry& entry : alarm_table()) {
    rows += fmt::format("| {} | {} |\n", number(entry.alarm), entry.description);
  }
  expect_in_manual("|\n" + rows + "\n");
}

BOOST_AUTO_TEST_CASE(lists_the_configuration_keys) {
  for (const std::string_view key : config::key_names()) {
    expect_in_manual(fmt::format("`{}`", key));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace gfpulse::settings
