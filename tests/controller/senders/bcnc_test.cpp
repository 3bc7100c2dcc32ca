#include <fmt/core.h>

#include <boost/test/unit_test.hpp>

#include "rig/rig.hpp"

namespace gfpulse::live {
namespace {

// A cut long enough to hold in, an arc, and more short lines than bCNC sends at once.
std::string job_for_a_sender() {
  std::string job = "G21 G90\nG0 X5 Y5\nM4 S400\nG1 X45 F1200\nG3 X55 Y15 I0 J10 (corner)\n";
  for (int pixel = 1; pixel <= 60; ++pixel) {
    job += fmt::format("G1 X{} S{}\n", 55 - pixel * 0.5, 200 + pixel * 10);
  }
  return job + "M5\nG0 X0 Y0\nM2\n";
}

BOOST_FIXTURE_TEST_CASE(bcnc_streams_holds_resumes_and_jogs, Rig) {
  write("job.gcode", job_for_a_sender());
  start();

  // Debian's Python, which has Debian's modules.
  const posix::Process bcnc(
      {.arguments{"/usr/bin/python3", "-B", BCNC_DRIVER, std::to_string(port), "job.gcode"},
       .environment{{"HOME", folder.path()}},
       .folder = folder.path()});
  BOOST_TEST_REQUIRE(bcnc.ending(std::chrono::minutes(2)).value().succeeded());
  BOOST_TEST(stop() == 0);

  // bCNC jogs faster than the machine can, which makes the jog a rapid.
  write("all.gcode", job_for_a_sender() + "G0 X5\n");
  const int status = gfpulse({"check", "dump", "--job", "all.gcode"});
  BOOST_TEST(status == 0, text_of("verdict"));
}

}  // namespace
}  // namespace gfpulse::live
