#include <fmt/core.h>

#include <boost/test/unit_test.hpp>
#include <set>

#include "bench/drill/builder.hpp"
#include "bench/drill/language/files.hpp"
#include "bench/drill/language/form.hpp"
#include "controller/host/posix/files.hpp"
#include "controller/text/text.hpp"
#include "outcomes.hpp"

namespace gfpulse::tests {
namespace {

std::string refusal_of(std::string_view text) {
  try {
    drill::load_drills(text, "f");
  } catch (const drill::LoadError& error) {
    return error.what();
  }
  return "";
}

BOOST_AUTO_TEST_CASE(a_mistake_is_reported_with_its_line) {
  for (const std::string line : {"dance",
                                 "realtime halt",
                                 "wait",
                                 "wait 5",
                                 "wait -1s",
                                 "expect",
                                 "expect within 1s",
                                 "expect X is 5 to 4",
                                 "expect X is nan",
                                 "expect message",
                                 "expect message \"*\"",
                                 "expect message \"open",
                                 "expect position Y1 X1",
                                 "expect message ok for 1s",
                                 "expect fire ticks are at least 0",
                                 "expect count of log a is at least 0",
                                 "expect lit from X0 to X1",
                                 "send G0\\q",
                                 "send G0\\nG1",
                                 "send job missing.gcode",
                                 "type \\x1",
                                 "section A B",
                                 "section ../up",
                                 "requires wings",
                                 "allow everything",
                                 "write passwd x",
                                 "device write EWHAT"}) {
    BOOST_TEST(
        refusal_of("drill a\npurpose p\n\n# note\n" + line + "\nexpect rest\n").starts_with("f, line 5: "),
        line);
  }
}

BOOST_AUTO_TEST_CASE(a_drill_that_proves_nothing_is_refused_at_its_heading) {
  for (const std::string body :
       {"expect rest\n", "purpose p\nrun G0 X1\nwait rest\n", "purpose p\nexpect no fire\n",
        "purpose p\nexpect fire ticks are at most 3\n",
        "purpose p\nrequires null-sink\nexpect device is idle\n"}) {
    BOOST_TEST(refusal_of("drill a\npurpose p\nexpect rest\ndrill b\n" + body).starts_with("f, line 4: "),
               body);
  }
  BOOST_TEST(refusal_of("") != "");
  BOOST_TEST(refusal_of("G0 X1\n") != "");
  BOOST_TEST(refusal_of("drill a\npurpose p\nexpect no fire\nexpect fire ticks are at least 1 overall\n") ==
             "");
}

BOOST_AUTO_TEST_CASE(a_drill_with_too_many_bytes_or_lines_is_refused) {
  BOOST_TEST(refusal_of("drill a\npurpose p\nexpect rest\n" + std::string(drill::most_drill_bytes, '\n')) !=
             "");
  std::string flood = "drill a\npurpose p\nexpect rest\n";
  for (int i = 0; i < 21; ++i) {
    flood += "send 100000 times X1\n";
  }
  BOOST_TEST(refusal_of(flood).starts_with("f, line 24: "));
}

BOOST_AUTO_TEST_CASE(a_file_loads_however_it_was_saved) {
  const auto drills = drill::load_drills(
      "\xEF\xBB\xBF"
      "drill a\r\npurpose caf\xC3\xA9\r\tsend\tG0 X1 / \"\" / G0 X2  \r\nexpect  rest",
      "f");
  BOOST_TEST(drills.at(0).statements.at(0).arguments.list(0) ==
             (std::vector<std::string>{"G0 X1", "", "G0 X2"}));
  BOOST_TEST(drills.at(0).statements.at(1).case_name == "rest");
}

BOOST_AUTO_TEST_CASE(any_bytes_can_be_written_into_a_drill) {
  std::string bytes;
  std::string escapes;
  for (int i = 0; i < 256; ++i) {
    bytes.push_back(static_cast<char>(i));
    escapes += fmt::format("\\x{:02x}", i);
  }
  const drill::Drill drill = drill_of("type \"" + escapes + "\"\nexpect rest");
  BOOST_TEST(drill.statements.at(0).arguments.text(0) == bytes);
}

BOOST_AUTO_TEST_CASE(a_drill_that_can_fire_is_known_as_such) {
  for (const std::string step :
       {"send M3", "run G1X1m04", "send 2 times M 3.0", "send M3.001", R"(type "M!4\n")", "send job j"}) {
    const auto jobs = [](const std::string&) { return std::string("G0 X1\rM+3\r"); };
    BOOST_TEST(drill::load_drills("drill a\npurpose p\nexpect rest\n" + step, "f", jobs).at(0).can_fire,
               step);
  }
  BOOST_TEST(!drill_of("send M30 / G0 X3 (M3) / M5 ;M4\nexpect rest").can_fire);
}

BOOST_AUTO_TEST_CASE(a_laser_on_is_known_when_it_is_typed_in_pieces) {
  for (const std::string steps : {"type M\ntype 3\\n", "type M\ntype 0\nsend 4", R"(type 2 times 3\nM)",
                                  R"(type M5\x7f3\n)", R"(send M5\x083)"}) {
    BOOST_TEST(drill_of("expect rest\n" + steps).can_fire, steps);
  }
  BOOST_TEST(!drill_of("type M\ntype 30\\n\ntype M\nsend 5 / 3\nexpect rest").can_fire);
}

BOOST_AUTO_TEST_CASE(a_drill_that_sends_or_waits_too_much_is_refused) {
  const std::string kilobyte(1000, 'a');
  for (const std::string& steps : std::vector<std::string>{
           "send 100000 times " + kilobyte, "type 100000 times " + kilobyte, "wait 86400s\nwait 1s",
           "send 100000 times every 1s M5", "expect rest for 86400s\nwait rest within 1s"}) {
    BOOST_CHECK_EXCEPTION(drill_of("expect rest\n" + steps), drill::LoadError,
                          [](const drill::LoadError& error) {
                            return std::string_view(error.what()).find("at most") != std::string_view::npos;
                          });
  }
}

BOOST_AUTO_TEST_CASE(patterns_have_wildcards_and_anchors) {
  BOOST_TEST(drill::matches("lock", "unlock"));
  BOOST_TEST(!drill::matches("^lock", "unlock"));
  BOOST_TEST(!drill::matches("ALARM:1$", "ALARM:17"));
  BOOST_TEST(drill::matches("^$35=*0$", "$35=10.0"));
  BOOST_TEST(!drill::matches("b*a", "ab"));
  BOOST_TEST(!drill::matches("^ab*b$", "ab"));
}

// The first cell of each row of the manual's tables.
std::set<std::string> names_in(const std::string& manual) {
  std::set<std::string> names;
  for (const std::string_view line : text::lines_of(manual)) {
    if (line.starts_with("| `") && !line.starts_with("| `gfpulse")) {
      std::string name(line.substr(3, line.find('`', 3) - 3));
      std::erase(name, '\\');
      names.insert(name);
    }
  }
  return names;
}

BOOST_AUTO_TEST_CASE(the_manual_lists_the_whole_language_and_nothing_else) {
  std::set<std::string> names;
  const auto add = [&](const auto& rows, auto name_of_row) {
    for (const auto& row : rows) {
      names.emplace(std::invoke(name_of_row, row));
    }
  };
  add(drill::all_steps(), &drill::Step::form);
  add(drill::all_conditions(), &drill::Condition::form);
  add(drill::channels, &drill::ChannelEntry::name);
  add(drill::DrillBuilder::headings(), &drill::DrillBuilder::Heading::form);
  add(drill::placeholder_names(), std::identity{});
  add(drill::ability_names, std::identity{});

  const std::string manual = posix::read_file(DRILL_MANUAL);
  BOOST_TEST(names_in(manual) == names, boost::test_tools::per_element());
  for (const std::string_view file : drill::file_names) {
    BOOST_TEST(manual.find('`' + std::string(file) + '`') != std::string::npos, file);
  }
}

}  // namespace
}  // namespace gfpulse::tests
