#include "controller/host/setup.hpp"

#include <boost/test/unit_test.hpp>

#include "controller/host/logger.hpp"

namespace gfpulse::host {
namespace {

using controller::File;
using std::chrono::milliseconds;

Setup setup_of(const posix::Environment& environment, const config::Config& config = {}) {
  return make_setup({.port = 2323}, environment, config);
}

posix::Environment test_variables() {
  return {
      {"GF_STATE_DIR", "/t/state"},   {"GF_VERDICT_FILE", "/t/verdict"}, {"GF_SWITCH_FILE", "/t/switches"},
      {"GF_SWITCH_DEV", "/t/event"},  {"GF_LED_ROOT", "/t/leds"},        {"GFSINK_ATTR_LOG", "/t/attributes"},
      {"GFSINK_STALL_MS", "300"},     {"GFSINK_WRITE_STALL_MS", "400"},  {"GFMCODE_WAIT_S", "5"},
      {"GFHOME_CONF", "/t/etc/conf"}, {"GFSINK_DUMP", "/t/dump"},        {"GFSINK_LATCH_LOG", "/t/latch"}};
}

}  // namespace

BOOST_AUTO_TEST_SUITE(environment)

BOOST_AUTO_TEST_CASE(the_null_sink_reaches_nothing_that_is_not_named) {
  const Setup setup = setup_of({{"GFSINK", ""}, {"GF_STATE_DIR", ""}});
  BOOST_TEST(
      (setup.files == FilePaths{{File::store, "EEPROM.DAT"}, {File::store_beside, "EEPROM.DAT.gfpulse"}}));
  BOOST_TEST((setup.addresses == std::vector<std::string>{"127.0.0.1", "::1"}));
  BOOST_TEST(!(setup.device || setup.state_folder || setup.switch_device || setup.led_root));
  BOOST_TEST(!(setup.cooling.port || setup.log.socket || setup.log.config));
  BOOST_TEST(!(setup.controller.hardware || setup.controller.has_verdict || setup.controller.posts_cooling));
  BOOST_TEST(setup.feeder.rail_settle.count() == 0);
}

BOOST_AUTO_TEST_CASE(the_null_sink_obeys_the_test_variables) {
  const Setup setup = setup_of(test_variables());
  BOOST_TEST(setup.files.at(File::anchor) == "/t/state/grblhal.homed");
  BOOST_TEST(setup.files.at(File::tray_marker) == "/t/etc/tray.out");
  BOOST_TEST(setup.files.at(File::verdict) == "/t/verdict");
  BOOST_TEST(
      (setup.controller.has_switches && setup.controller.has_verdict && setup.controller.posts_cooling));
  BOOST_TEST((setup.cooling.absence_answers && !setup.cooling.port));
  BOOST_TEST(
      (setup.controller.producer_stall == milliseconds(300) && setup.write_stall == milliseconds(400)));
  BOOST_TEST((setup.controller.package_code_timeout == milliseconds(5000)));
  BOOST_TEST(setup.warnings.empty());
}

BOOST_AUTO_TEST_CASE(on_the_machine_no_test_variable_weakens_a_check) {
  posix::Environment variables = test_variables();
  variables["GFSINK"] = "/dev/glowforge";
  const Setup setup = setup_of(variables);
  BOOST_TEST(setup.files.at(File::verdict) == "/run/forgefirm/cooling.state");
  BOOST_TEST(setup.files.at(File::lens_mark) == "/run/forgefirm/lens.home");
  BOOST_TEST(setup.files.at(File::anchor) == "/run/grblhal.homed");
  BOOST_TEST((!setup.files.contains(File::switches) && setup.switch_device == "/dev/input/event0"));
  BOOST_TEST((!setup.controller.has_switches && !setup.cooling.absence_answers && setup.cooling.port == 80));
  BOOST_TEST((!setup.led_root && !setup.records.attribute_log));
  BOOST_TEST((setup.controller.producer_stall + setup.write_stall).count() == 0);
  BOOST_TEST((setup.controller.package_code_timeout == milliseconds(30'000)));

  BOOST_TEST((setup.records.dump == "/t/dump" && setup.records.latch_log == "/t/latch"));
  BOOST_TEST(setup.files.at(File::config) == "/t/etc/conf");
}

BOOST_AUTO_TEST_CASE(the_machine_has_defaults) {
  const Setup setup = setup_of({{"GFSINK", "/dev/glowforge"}});
  BOOST_TEST(setup.files.at(File::tray_marker) == "/data/forgefirm/tray.out");
  BOOST_TEST((setup.addresses == std::vector<std::string>{"::"}));
  BOOST_TEST((setup.log.socket == "/dev/log" && setup.log.config == "/data/forgefirm/forgefirm.conf"));
  BOOST_TEST((setup.controller.hardware && setup.feeder.watches_emission));
  BOOST_TEST((setup.feeder.rail_settle == milliseconds(2500)));
}

BOOST_AUTO_TEST_CASE(the_tick_follows_the_microsteps_unless_it_is_given) {
  BOOST_TEST(setup_of({}, {.microsteps = 8}).controller.tick_rate.hertz == 28160);
  const Setup given = setup_of({{"GFSINK_RATE", "1000"}}, {.microsteps = 16});
  BOOST_TEST((given.controller.tick_rate.hertz == 1000 && given.feeder.tick_rate.hertz == 1000));
  BOOST_TEST(given.feeder.microsteps == 16);
}

BOOST_AUTO_TEST_CASE(a_bad_number_is_named_and_the_default_applies) {
  const Setup setup =
      setup_of({{"GFSINK_RATE", "165001"}, {"GFSINK_DEPTH_MS", "582"}, {"GFSINK_LEAD_MS", "5ms"}});
  BOOST_TEST(setup.feeder.tick_rate.hertz == 112640);
  BOOST_TEST((setup.feeder.depth == milliseconds(200) && setup.controller.lead == milliseconds(10)));
  BOOST_REQUIRE(setup.warnings.size() == 3);
  BOOST_TEST(setup.warnings[0].starts_with("GFSINK_RATE"));
  BOOST_TEST((setup_of({{"GFSINK_DEPTH_MS", "581"}}).feeder.depth == milliseconds(581)));
}

BOOST_AUTO_TEST_CASE(a_secret_is_32_lower_case_hex_digits_and_is_never_quoted) {
  const std::string good = "0123456789abcdef0123456789abcdef";
  BOOST_TEST((setup_of({{secret_variable, good}}).cooling.secret == good));
  for (const std::string& bad : {good + "0", good.substr(1), good.substr(1) + "A", good.substr(2) + "\r\n"}) {
    const Setup setup = setup_of({{secret_variable, bad}});
    BOOST_TEST(!setup.cooling.secret);
    BOOST_TEST(setup.warnings.at(0).find("abcdef") == std::string::npos);
  }
}

BOOST_AUTO_TEST_CASE(the_wordier_log_key_applies_unless_the_variable_overrides_it) {
  const config::Config config{.log_disk = "error", .log_remote = "notice"};
  BOOST_TEST((log_threshold({}, {}) == LogLevel::info));
  BOOST_TEST((log_threshold({}, config) == LogLevel::notice));
  BOOST_TEST((log_threshold("debug", config) == LogLevel::debug));
  BOOST_TEST((log_threshold("loud", config) == LogLevel::notice));
  BOOST_TEST(!log_threshold("off", config));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace gfpulse::host
