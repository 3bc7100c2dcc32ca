#include "controller/protocol/system_command.hpp"

#include <boost/test/unit_test.hpp>

#include "controller/protocol/answers.hpp"
#include "controller/settings/stock.hpp"
#include "controller/text/text.hpp"

namespace gfpulse::protocol {
namespace {

template <class Command>
Command parsed_as(std::string_view line) {
  BOOST_TEST_REQUIRE(is_system_command(line));
  const SystemCommand command = parse_system_command(line);
  BOOST_TEST_REQUIRE(std::holds_alternative<Command>(command), line);
  return std::get<Command>(command);
}

std::string ask(std::string_view line) {
  return answer(parsed_as<Query>(line), settings::stock_settings(), {}, 100);
}

// The lines of an answer, each of which must end in CR LF.
std::vector<std::string> ask_lines(std::string_view line) {
  const std::string text = ask(line);
  const auto lines = text::lines_of(text);
  BOOST_TEST(std::cmp_equal(std::ranges::count(text, '\r'), lines.size()));
  BOOST_TEST(std::cmp_equal(std::ranges::count(text, '\n'), lines.size()));
  return {lines.begin(), lines.end()};
}

std::string states_allowing(std::string_view line) {
  using enum MachineState;
  std::string names;
  for (const MachineState state : {idle, run, hold, jog, home, alarm, check, door, sleep}) {
    names += allowed_in(parse_system_command(line), state) ? name(state) : "";
  }
  return names;
}

BOOST_AUTO_TEST_SUITE(system_commands)

BOOST_AUTO_TEST_CASE(case_blanks_and_comments_do_not_matter) {
  parsed_as<Unlock>(" $x (unlock)");
  parsed_as<ReleaseMotors>("$Md");
  BOOST_TEST(parsed_as<Jog>("$j = G91 x1 F600").words == "G91 x1 F600");
  BOOST_TEST(parsed_as<SetSetting>("$ 30 = 255(S max)").id == 30);
  BOOST_TEST(parsed_as<SetSetting>("$ 30 = 255(S max)").text == "255");
  BOOST_TEST(parsed_as<SetStartupLine>("$n1=G21 (Metric)").text == "G21 (Metric)");
  BOOST_TEST(parsed_as<SetBuildInfo>("$I=My shop").text == "My shop");
  BOOST_CHECK(parsed_as<Restore>("$rst=#") == Restore::offsets);
  BOOST_TEST(!is_system_command("G0 ($X)"));
}

BOOST_AUTO_TEST_CASE(wrong_commands_get_their_numbers) {
  for (const auto& [line, error] : {std::pair{"$ZZ", 3},
                                    {"$X=1", 3},
                                    {"$RST=x", 3},
                                    {"$N2=G21", 3},
                                    {"$J", 3},
                                    {"$HX", 5},
                                    {"$9999", 53},
                                    {"$SED=x", 2},
                                    {"$99999999999=1", 3}}) {
    BOOST_TEST(number(parsed_as<gcode::Error>(line)) == error, line);
  }
  BOOST_CHECK(parsed_as<gcode::Error>("$J=X1" + std::string(252, ' ')) == gcode::Error::line_too_long);
}

BOOST_AUTO_TEST_CASE(each_command_has_its_states) {
  BOOST_TEST(states_allowing("$G") == "IdleRunHoldJogHomeAlarmCheckDoorSleep");
  BOOST_TEST(states_allowing("$$") == "IdleJogHomeAlarmCheckDoorSleep");
  BOOST_TEST(states_allowing("$J=X1") == "IdleJog");
  BOOST_TEST(states_allowing("$C") == "IdleCheck");
  BOOST_TEST(states_allowing("$30=1") == "IdleAlarmCheck");
  for (const char* line : {"$H", "$MD", "$RST=*", "$N0=", "$SLP", "$I=a"}) {
    BOOST_TEST(states_allowing(line) == "IdleAlarm", line);
  }
}

BOOST_AUTO_TEST_CASE(short_answers) {
  BOOST_TEST(ask("$100") == "$100=213.33333\r\n");
  BOOST_TEST(ask("$N") == "$N0=\r\n$N1=\r\n");
  BOOST_TEST(ask_lines("$I").at(1) == "[OPT:VNL,100,1024,3,0]");
  BOOST_TEST(ask_lines("$#").at(8) == "[G59.3:0.000,0.000,0.000]");
  BOOST_TEST(ask("$SED=30").starts_with("[SETTINGDESCR:30|"));
  BOOST_TEST(ask("$$=10").find("512 - Parser state") != std::string::npos);
  BOOST_TEST(ask("$ES").find("|Planner blocks||5|###0|30|1000|1|0]") != std::string::npos);
  BOOST_TEST(settings_report(settings::stock_settings()).find("\n$35=10.0\n") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(no_text_breaks_the_fields_of_a_listing) {
  struct Listing {
    const char* query;
    char mark;
    int marks_a_line;
  };
  for (const Listing& listing : {Listing{"$ES", '|', 9},
                                 {"$ESG", '"', 8},
                                 {"$EG", '|', 2},
                                 {"$EA", '|', 2},
                                 {"$EAG", '"', 6},
                                 {"$EE", '|', 2},
                                 {"$EEG", '"', 6},
                                 {"$E*", ']', 1}}) {
    for (const std::string& line : ask_lines(listing.query)) {
      BOOST_TEST(std::ranges::count(line, listing.mark) == listing.marks_a_line, line);
    }
  }
  BOOST_TEST(ask_lines("$$").size() == settings::setting_table().size());
  BOOST_TEST(ask_lines("$ESH").size() == settings::setting_table().size() + 1);
}

BOOST_AUTO_TEST_CASE(help_lists_commands_that_exist) {
  for (std::string line : ask_lines("$HELP commands")) {
    line.erase(line.find(" - "));
    if (const std::size_t at = line.find("<n>"); at != std::string::npos) {
      line.replace(at, 3, "30");
    }
    BOOST_TEST(!std::holds_alternative<gcode::Error>(parse_system_command(line)), line);
  }
  BOOST_TEST(ask("$help Axis").find("$131: ") != std::string::npos);
  BOOST_TEST(ask("$help X-axis").find("$131: ") == std::string::npos);
  BOOST_TEST(ask("$help nonsense") == ask("$HELP"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace gfpulse::protocol
