#pragma once

#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <boost/test/unit_test.hpp>
#include <sstream>
#include <utility>

namespace gfpulse::tests {

// Tries a RapidCheck property on the same `runs` inputs every time, and fails with the smallest
// counterexample.
template <class Property>
void check_property(int runs, Property&& property) {
  rc::detail::TestParams parameters;
  parameters.seed = 1;
  parameters.maxSuccess = runs;
  rc::detail::TestListenerAdapter silent;
  const rc::detail::TestResult result = rc::detail::checkTestable(
      std::forward<Property>(property), rc::detail::TestMetadata{}, parameters, silent);
  std::ostringstream account;
  rc::detail::printResultMessage(result, account);
  BOOST_TEST(result.is<rc::detail::SuccessResult>(), account.str());
}

}  // namespace gfpulse::tests
