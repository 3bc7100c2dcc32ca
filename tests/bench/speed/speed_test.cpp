#include <algorithm>
#include <boost/test/unit_test.hpp>

#include "bench/speed/jobs.hpp"
#include "bench/speed/options.hpp"
#include "bench/speed/row.hpp"
#include "bench/speed/scalar_scan.hpp"
#include "controller/host/posix/files.hpp"

namespace gfpulse::tests {
namespace {

BOOST_AUTO_TEST_CASE(the_jobs_have_the_size_that_the_targets_are_stated_for) {
  BOOST_TEST(std::ranges::count(speed::BenchmarkOptions{}.vector_job(), '\n') == 48404);
  BOOST_TEST(std::ranges::count(speed::BenchmarkOptions{}.raster_job(), '\n') == 100105);
}

BOOST_AUTO_TEST_CASE(the_seed_decides_the_job) {
  const std::string job = speed::raster_job(1, 2);
  BOOST_CHECK(job == speed::raster_job(1, 2));
  BOOST_CHECK(job != speed::raster_job(2, 2));
}

BOOST_AUTO_TEST_CASE(the_scalar_scan_does_real_work) {
  const posix::ScratchFolder folder;
  posix::replace_file(folder / "dump", "\xff\xff\x01\x10\x90\x10\x0d\x04\x04");
  BOOST_TEST(speed::scalar_scan(folder / "dump") ==
             "net steps 2, -1, 0; adjacent power pairs 1; longest lit stepless run 2\n");
}

BOOST_AUTO_TEST_CASE(a_measured_peer_sets_the_bound_of_a_target_that_is_a_lead) {
  BOOST_TEST((speed::Row{"", "", speed::at_most(118, 10), 100}.met()));
  BOOST_TEST(!(speed::Row{"", "", speed::at_most(118, 10), 100, 900}.met()));
  BOOST_TEST((speed::Row{"", "", speed::at_most(118), 100, 900}.met()));
  BOOST_TEST((speed::Row{"", "", speed::at_least(500, 100), 300, 3}.met()));
  BOOST_TEST(!(speed::Row{"", "", speed::at_least(200), 199.4}.met()));
}

}  // namespace
}  // namespace gfpulse::tests
