#define BOOST_TEST_MODULE gfpulse
#include <boost/test/unit_test.hpp>
