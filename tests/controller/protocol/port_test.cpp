#include "controller/protocol/port.hpp"

#include <boost/test/unit_test.hpp>

#include "controller/protocol/state_json.hpp"

namespace gfpulse::protocol::port {
namespace {

BOOST_AUTO_TEST_SUITE(controller_port)

BOOST_AUTO_TEST_CASE(requests_come_whole_and_in_order) {
  Reader reader;
  BOOST_TEST(reader.take("state\r\ntray out\njog G91 X-1"));
  BOOST_CHECK(std::get<Verb>(*reader.next_request()) == Verb::state);
  BOOST_CHECK(std::get<Verb>(*reader.next_request()) == Verb::tray_out);
  BOOST_TEST(!reader.next_request().has_value());
  BOOST_TEST(reader.take(".5 F600\n"));
  BOOST_TEST(std::get<Jog>(*reader.next_request()).words == "G91 X-1.5 F600");
}

BOOST_AUTO_TEST_CASE(a_long_request_or_a_flood_closes_the_connection) {
  BOOST_TEST(Reader().take(std::string(159, 'a') + "\r\n"));
  BOOST_TEST(!Reader().take(std::string(160, 'a')));
  BOOST_TEST(!Reader().take(std::string(Reader::most_waiting + 1, '\n')));
}

BOOST_AUTO_TEST_CASE(package_codes_and_results) {
  BOOST_TEST(std::get<SetCodes>(parse_request("mcodes 179,160")).codes.to_ulong() == 0x80001U);
  BOOST_TEST(std::get<SetCodes>(parse_request("mcodes -")).codes.none());
  const auto result = std::get<CodeResult>(parse_request("mcode_result 12 fail no air flow"));
  BOOST_TEST(result.sequence == 12);
  BOOST_TEST(!result.succeeded);
  BOOST_TEST(result.text == "no air flow");
  BOOST_TEST(std::get<CodeResult>(parse_request("mcode_result 1 ok")).succeeded);
}

BOOST_AUTO_TEST_CASE(malformed_requests_are_refused) {
  const auto reply = [](std::string_view line) { return std::get<Refusal>(parse_request(line)).reply; };
  for (const char* line :
       {"jog ", "jog x1", "jog X1(a)", "jog X1~", "tray sideways", "mcodes ", "mcodes 159", "mcodes 180",
        "mcodes 160,160", "mcodes 160,", "mcodes 160, 161", "mcode_result 0 ok", "mcode_result 1 okay",
        "mcode_result -1 ok", "mcode_result 1"}) {
    BOOST_TEST(reply(line) == "error:invalid", line);
  }
  for (const char* line : {"", " state", "state ", "STATE", "envelope", "$X"}) {
    BOOST_TEST(reply(line) == "error:unknown", line);
  }
  for (const std::string& text : {std::string(97, 'a'), std::string("a]"), std::string("\xC3\xA9")}) {
    BOOST_TEST(reply("mcode_result 1 ok " + text) == "error:stale");
  }
}

BOOST_AUTO_TEST_CASE(the_state_reply) {
  PortState state{.sender = true, .position{0, 0, 3.4223}};
  BOOST_TEST(port_state_line(state) ==
             R"({"state":"Idle","sender":true,"port_jog":false,"released":false,"mpos":[0.000,0.000,3.422],)"
             R"("homed":4,"envelope_open":false,"mcode":null,"sender_out":false,"tray":"in"})"
             "\n");
  state.homed_y = true;
  state.wait = {1, {.code = 160, .p = 2, .r = 3.5}};
  BOOST_TEST(
      port_state_line(state).find(
          R"("homed":6,"envelope_open":false,"mcode":{"seq":1,"code":160,"words":{"P":2,"R":3.5}},)") !=
      std::string::npos);
}

BOOST_AUTO_TEST_CASE(the_state_file) {
  using std::chrono::milliseconds;
  const StateReport report{.connected = true,
                           .generation = 1,
                           .connected_at = Instant(milliseconds(9000)),
                           .peer = "::1",
                           .floor_percent = 10,
                           .curve = "off",
                           .gamma = 2,
                           .modals = "[GC:G0]"};
  BOOST_TEST(
      state_report_line(report, Instant(milliseconds(12345))) ==
      R"({"ts_mono":12.345,"state":"Idle","alarm":0,)"
      R"("sender":{"connected":true,"generation":1,"for_s":3,"peer":"::1"},)"
      R"("laser":{"armed":false,"arming":false,"model":"density","floor_pct":10,"curve":"off","gamma":2.00},)"
      R"("modals":"[GC:G0]","overrides":{"feed":100,"rapid":100},"driver":")" GFPULSE_VERSION "\"}\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace gfpulse::protocol::port
