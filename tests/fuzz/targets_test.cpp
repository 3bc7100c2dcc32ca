#include <boost/test/unit_test.hpp>

#include "property.hpp"
#include "targets/machine.hpp"
#include "targets/targets.hpp"

namespace gfpulse::fuzz {
namespace {

// A seed in which a few stretches have given way to a word of the dictionary, or to any byte.
std::string any_mutant(const Texts& seeds, const Texts& words) {
  std::string text = *rc::gen::elementOf(seeds);
  for (int edits = *rc::gen::inRange(0, 6); edits > 0; --edits) {
    const auto at = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, text.size() + 1));
    const std::string byte(1, static_cast<char>(*rc::gen::resize(100, rc::gen::inRange(0, 256))));
    text.replace(at, *rc::gen::inRange<std::size_t>(0, 4),
                 *rc::gen::arbitrary<bool>() ? *rc::gen::elementOf(words) : byte);
  }
  return text;
}

// Otherwise a promise of darkness could never be broken.
BOOST_AUTO_TEST_CASE(the_machine_fires_and_recovers_within_the_time_that_the_targets_give_it) {
  Machine machine;
  machine.simulator.send("M3 S500\nG1 X1 F900\n");
  machine.simulator.run_for(std::chrono::milliseconds(50));
  BOOST_TEST(machine.fired);
  machine.require_dark_after_reset();
  BOOST_TEST(machine.errors == 0);
  BOOST_TEST(machine.oks == 5);
}

BOOST_AUTO_TEST_CASE(each_reader_keeps_its_promises_on_mutated_seeds) {
  for (const Target& target : all_targets) {
    const Texts seeds = target.seeds();
    const Texts words = dictionary_of(seeds);
    BOOST_TEST_CONTEXT(target.name) {
      tests::check_property(1000, [&] {
        const std::string input = any_mutant(seeds, words);
        RC_LOG() << rc::toString(input);
        target.try_input(input);
      });
    }
  }
}

}  // namespace
}  // namespace gfpulse::fuzz
