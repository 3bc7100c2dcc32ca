#include <fmt/core.h>

#include <boost/test/unit_test.hpp>
#include <fstream>
#include <sstream>

#include "fixture.hpp"

namespace gfpulse::gcode {
namespace {

BOOST_FIXTURE_TEST_SUITE(manual, Fixture)

std::string page() {
  std::ostringstream text;
  text << std::ifstream(GFPULSE_SOURCE_DIR "/docs/gcode.md").rdbuf();
  return text.str();
}

BOOST_AUTO_TEST_CASE(lists_the_errors) {
  std::string rows;
  for (const ErrorEntry& entry : error_table().subspan(1)) {
    rows += fmt::format("| {} | {} |\n", number(entry.error), describe(entry.error));
  }
  BOOST_TEST(page().ends_with("|\n" + rows), "docs/gcode.md must end with:\n" << rows);
}

BOOST_AUTO_TEST_CASE(lists_exactly_the_commands_that_exist) {
  const std::string text = page();
  const std::size_t start = text.find("## Commands");
  const std::string table = text.substr(start, text.find("Any other", start) - start);
  for (const char letter : {'G', 'M'}) {
    for (int tenths = 0; tenths < 1600; ++tenths) {
      const std::string command = fmt::format("{}{}", letter, tenths / 10.0);
      const bool exists = !interpreter.explain(command).starts_with("This controller has no ");
      BOOST_TEST(exists == (table.find('`' + command + '`') != std::string::npos), command);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace gfpulse::gcode
