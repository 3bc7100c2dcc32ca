#include <boost/test/unit_test.hpp>
#include <sstream>

#include "bench/workbench.hpp"

namespace gfpulse::tests {
namespace {

BOOST_FIXTURE_TEST_CASE(the_manual_has_the_catalogues_table, Workbench) {
  const std::string table = gfpulse({"rules", "--markdown"}).output;
  BOOST_TEST(holds(table, "stream.ends-dark"));
  BOOST_TEST(holds(posix::read_file(MANUAL "/rules.md"), table + "\n"),
             "docs/rules.md must hold the output of gfpulse rules --markdown");
}

BOOST_FIXTURE_TEST_CASE(the_manual_names_each_option, Workbench) {
  const std::string page = posix::read_file(MANUAL "/commands.md");
  for (const char* command : {"run", "render", "check", "show", "rules"}) {
    const Ran help = gfpulse({command, "--help"});
    BOOST_TEST(help.status == 0);
    std::istringstream words(help.output);
    for (std::string word; words >> word;) {
      BOOST_TEST((!word.starts_with("--") || holds(page, "`" + word)), command << ' ' << word);
    }
  }
}

}  // namespace
}  // namespace gfpulse::tests
