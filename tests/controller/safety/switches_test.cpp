#include "controller/safety/switches.hpp"

#include <boost/test/unit_test.hpp>

namespace gfpulse::safety {
namespace {

struct Sampled {
  bool presses_on(const char* text) {
    switches.on_read(text);
    return switches.take_press();
  }

  link::Outbox outbox;
  link::Files files{outbox, {}, false};
  Switches switches{Instant{}, true, files};
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(switch_samples, Sampled)

BOOST_AUTO_TEST_CASE(a_press_is_a_down_edge_after_the_button_was_seen_up) {
  BOOST_TEST(!presses_on("12"));
  BOOST_TEST(!presses_on("8\n"));
  BOOST_TEST(presses_on("0x0C\n"));
  BOOST_TEST(!presses_on("12"));
}

BOOST_AUTO_TEST_CASE(nonsense_is_neither_a_press_nor_a_release) {
  BOOST_TEST(!presses_on("8"));
  for (const char* text : {"", "-1", "12x", "0x", "12 12", "1.2e1", "99999999999999999996"}) {
    BOOST_TEST(!presses_on(text), text);
  }
  BOOST_TEST(presses_on("12"));
  BOOST_TEST(!presses_on(""));
  BOOST_TEST(!presses_on("12"));
}

BOOST_AUTO_TEST_CASE(the_lid_and_the_interlock_are_told_apart) {
  switches.on_read("0x0B");
  BOOST_TEST(!switches.breach().has_value());
  switches.on_read("0X03");
  BOOST_TEST((switches.breach() == Switches::Breach::lid));
  switches.on_read("0x2B");
  BOOST_TEST((switches.breach() == Switches::Breach::interlock));
}

BOOST_AUTO_TEST_CASE(three_failed_reads_in_a_row_open_the_lid) {
  for (const char* text : {"8", "", "", "8", "", ""}) {
    switches.on_read(text);
    BOOST_TEST(!switches.breach().has_value());
  }
  switches.on_read(std::nullopt);
  BOOST_TEST((switches.breach() == Switches::Breach::unreadable));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace gfpulse::safety
