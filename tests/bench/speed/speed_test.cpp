#include <algorithm>
#include <boost/test/unit_test.hpp>

#include "bench/speed/jobs.hpp"
#include "bench/speed/scalar_scan.hpp"
#include "controller/host/posix/files.hpp"

namespace gfpulse::tests {
namespace {

BOOST_AUTO_TEST_CASE(the_jobs_have_the_size_that_the_targets_are_stated_for) {
  BOOST_TEST(std::ranges::count(speed::vector_job(1), '\n') == 48404);
  BOOST_TEST(std::ranges::count(speed::raster_job(1), '\n') == 100105);
}

BOOST_AUTO_TEST_CASE(the_seed_decides_the_job) {
  const std::string job = speed::raster_job(1);
  BOOST_CHECK(job == speed::raster_job(1));
  BOOST_CHECK(job != speed::raster_job(2));
}

BOOST_AUTO_TEST_CASE(the_scalar_scan_does_real_work) {
  const posix::ScratchFolder folder;
  posix::replace_file(folder / "dump", "\xff\xff\x01\x10\x90\x10\x0d\x04\x04");
  BOOST_TEST(speed::scalar_scan(folder / "dump") ==
             "net steps 2, -1, 0; adjacent power pairs 1; longest lit stepless run 2\n");
}

}  // namespace
}  // namespace gfpulse::tests
