#include <boost/test/unit_test.hpp>
#include <filesystem>
#include <set>
#include <sstream>

#include "bench/drill/loader.hpp"
#include "controller/host/posix/files.hpp"

namespace gfpulse::tests {
namespace {

// The quoted names in the last column of the tables.
std::set<std::string> listed_proofs() {
  std::set<std::string> names;
  std::istringstream page(posix::read_file(SOURCE_ROOT "/docs/behaviours.md"));
  for (std::string row; std::getline(page, row);) {
    std::istringstream proofs(row.starts_with('|') ? row.substr(row.rfind('|', row.size() - 2)) : "");
    for (std::string name; std::getline(proofs, name, '`') && std::getline(proofs, name, '`');) {
      names.insert(name);
    }
  }
  return names;
}

BOOST_AUTO_TEST_CASE(the_page_of_behaviours_names_every_drill_and_only_proofs_that_exist) {
  std::set<std::string> others = listed_proofs();
  for (const drill::Drill& each : drill::built_in_drills()) {
    BOOST_TEST(others.erase(each.id) == 1U, each.id << " is not in docs/behaviours.md");
  }

  std::string tests;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(SOURCE_ROOT "/tests")) {
    if (entry.path().extension() == ".cpp") {
      tests += posix::read_file(entry.path());
    }
  }
  for (const std::string& name : others) {
    BOOST_TEST(tests.find("_TEST_CASE(" + name + ")") != std::string::npos,
               name << " is neither a drill nor a test");
  }
}

}  // namespace
}  // namespace gfpulse::tests
