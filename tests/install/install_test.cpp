#include <fcntl.h>

#include <boost/test/unit_test.hpp>

#include "built_program.hpp"
#include "controller/host/posix/files.hpp"
#include "controller/host/posix/process.hpp"

namespace gfpulse {
namespace {

// The build, installed under `prefix` in a scratch folder.
struct Installation {
  Installation() {
    tests::built_program("gfcontroller");
    const std::filesystem::path build = tests::built_program("gfpulse").parent_path().parent_path();
    require({"cmake", "--install", build, "--prefix", folder / "prefix"});
  }

  void require(const std::vector<std::string>& command) const {
    const posix::Descriptor log = posix::open_file(folder / "log", O_WRONLY | O_CREAT | O_TRUNC);
    const posix::Process process(
        {.arguments = command, .folder = folder.path(), .output = log.get(), .errors = log.get()});
    const auto ending = process.ending(std::chrono::minutes(3));
    BOOST_REQUIRE_MESSAGE(ending && ending->succeeded(),
                          command[0] << ": " << posix::read_file(folder / "log"));
  }

  posix::ScratchFolder folder;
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
