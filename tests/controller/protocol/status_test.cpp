#include "controller/protocol/status.hpp"

#include <boost/test/unit_test.hpp>

#include "controller/protocol/replies.hpp"
#include "controller/settings/stock.hpp"

namespace gfpulse::protocol {
namespace {

struct Polled {
  std::string poll() { return reporter.report(machine, parser, values); }

  // What follows the fields that every report has.
  std::string rare() {
    const std::string report = poll();
    const std::size_t start = report.find_first_of("|>", report.find("FS:"));
    return report.substr(start, report.find('>') - start);
  }

  void set(int id, std::string_view text) { BOOST_REQUIRE(values.write(id, text) == gcode::Error::none); }

  StatusReporter reporter;
  Status machine{.position{25.4, -0.0001, 3.422}, .free_blocks = 1000, .free_bytes = 1023};
  gcode::State parser;
  settings::Settings values = settings::stock_settings();
};

BOOST_FIXTURE_TEST_SUITE(status_reports, Polled)

BOOST_AUTO_TEST_CASE(the_first_two_carry_overrides_and_offset) {
  for (int round = 0; round < 2; ++round) {
    BOOST_TEST(poll() == "<Idle|MPos:25.400,0.000,3.422|Bf:1000,1023|FS:0,0|Ov:100,100,100|A:|TLR:0>\r\n");
    BOOST_TEST(rare() == "|WCO:0.000,0.000,0.000");
    BOOST_TEST(rare() == "");
    reporter.restart();
  }
}

BOOST_AUTO_TEST_CASE(rare_fields_repeat_less_often_in_motion) {
  const auto count_in_60 = [&](std::string_view field) {
    int count = 0;
    for (int index = 0; index < 60; ++index) {
      count += rare().find(field) != std::string::npos ? 1 : 0;
    }
    return count;
  };
  BOOST_TEST(count_in_60("WCO:") == 6);
  BOOST_TEST(count_in_60("Ov:") == 6);
  machine.state = MachineState::run;
  BOOST_TEST(count_in_60("WCO:") == 2);
  BOOST_TEST(count_in_60("Ov:") == 3);
}

BOOST_AUTO_TEST_CASE(a_change_goes_out_once_and_at_once) {
  poll();
  poll();
  machine.laser = gcode::Laser::dynamic;
  machine.flood = true;
  BOOST_TEST(rare() == "|A:CF");
  machine.overrides.feed = 110;
  parser.offsets.systems[1] = {9, 18, 0};
  parser.modes.coordinate_system = 1;
  BOOST_TEST(rare() == "|WCO:9.000,18.000,0.000|WCS:G55|Ov:110,100,100|A:CF");
  machine.laser = gcode::Laser::off;
  machine.flood = false;
  machine.homed = true;
  BOOST_TEST(rare() == "|A:|H:1");
  BOOST_TEST(rare() == "");
}

BOOST_AUTO_TEST_CASE(a_change_of_unit_sends_the_offset_again) {
  parser.offsets.g92 = {25.4, 0, 0};
  poll();
  set(13, "1");
  BOOST_TEST(rare() == "|WCO:1.0000,0.0000,0.0000");
  BOOST_TEST(rare() == "");
}

BOOST_AUTO_TEST_CASE(the_mask_and_the_units_apply) {
  parser.offsets.g92 = {12.7, 0, 3.422};
  machine.state = MachineState::hold;
  machine.substate = 1;
  machine.speed_mm_min = 254;
  machine.line_number = 7;
  set(10, "4");
  BOOST_TEST(poll() == "<Hold:1|WPos:12.700,0.000,0.000|Ln:7>\r\n");
  set(10, "8");
  set(13, "1");
  BOOST_TEST(poll() == "<Hold:1|WPos:0.5000,0.0000,0.0000|FS:10,0>\r\n");
}

BOOST_AUTO_TEST_CASE(the_parser_state_follows_a_report_when_it_changed) {
  set(10, "513");
  BOOST_TEST(poll().ends_with(" F0 S0.]\r\n"));
  BOOST_TEST(poll().ends_with(">\r\n"));
  parser.power = 0.25;
  BOOST_TEST(poll().ends_with(" S0.25]\r\n"));
}

BOOST_AUTO_TEST_CASE(the_full_report_has_everything) {
  machine.state = MachineState::alarm;
  machine.alarm = settings::Alarm::aborted;
  machine.laser = gcode::Laser::constant;
  parser.scaling.factors[y_axis] = 2;
  BOOST_TEST(poll().starts_with("<Alarm|"));
  BOOST_TEST(
      reporter.full_report(machine, parser, values) ==
      "<Alarm:3|MPos:25.400,0.000,3.422|Bf:1000,1023|FS:0,0|WCO:0.000,0.000,0.000|WCS:G54|Ov:100,100,100"
      "|A:S|Sc:Y|MPG:0|H:0|T:0|P:0|TLR:0|FW:grblHAL>\r\n");
}

BOOST_AUTO_TEST_CASE(a_message_cannot_forge_a_line) {
  BOOST_TEST(warning("a\r\nok\x1B caf\xC3\xA9") == "[MSG:Warning: a  ok  caf\xC3\xA9]\r\n");
  BOOST_TEST(startup_echo("G20G21", gcode::Error::modal_group_conflict) == ">G20G21:error:21\r\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace gfpulse::protocol
