#include <boost/test/unit_test.hpp>

#include "bench/workbench.hpp"

namespace gfpulse {
namespace {

// The build, installed under `prefix` in a scratch folder.
struct Installation : tests::Workbench {
  Installation() {
    tests::built_program("gfcontroller");  // Throws if it is out of date.
    const std::filesystem::path build = tests::built_program("gfpulse").parent_path().parent_path();
    require({"cmake", "--install", build, "--prefix", folder / "prefix"});
  }

  void require(const std::vector<std::string>& command) const {
    const tests::Ran ran = execute(command);
    BOOST_REQUIRE_MESSAGE(ran.status == 0, command[0] << ": " << ran.output << ran.errors);
  }
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(the_installed_programs_run_the_installed_sample, Installation) {
  require({folder / "prefix/bin/gfcontroller", "--version"});
  require({folder / "prefix/bin/gfpulse", "run", "prefix/share/gfpulse/jobs/arcs.gcode"});
}

BOOST_FIXTURE_TEST_CASE(another_project_judges_a_stream_with_the_installed_library, Installation) {
  require({"cmake", "-G", "Ninja", "-S", CONSUMER_FOLDER, "-B", "consumer",
           "-DCMAKE_PREFIX_PATH=" + (folder / "prefix").string(),
           std::string("-DCMAKE_CXX_FLAGS=") + CONSUMER_FLAGS});
  require({"cmake", "--build", "consumer"});
  require({folder / "consumer/consumer"});
}

}  // namespace gfpulse
