#include <algorithm>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "checks/report/text.hpp"
#include "checks/report/verdict.hpp"
#include "checks/report/writers.hpp"
#include "checks/rule.hpp"
#include "property.hpp"

namespace gfpulse::tests {
namespace {

using checks::Case;
using checks::Suite;

constexpr checks::Rule sample_rule{"stream.sample", "A reason."};

checks::Findings some_findings(int count) {
  checks::Findings findings;
  for (int index = 0; index < count; ++index) {
    findings.add([&] {
      return checks::Finding{
          "lit", checks::StreamPlace{1000 + index, 990, 0.5, {1.5, 2, 0}}, {{7, "G0 X25"}}};
    });
  }
  return findings;
}

Case passed() { return sample_rule.judged({}); }
Case failed() { return sample_rule.judged(some_findings(250)); }
Case errored() { return sample_rule.errored("time-out", "no answer"); }
Case skipped() { return sample_rule.skipped("out of scope"); }

std::vector<Suite> one_of_each() {
  return {{"first", {passed(), failed()}}, {"second", {errored(), skipped()}}};
}

// A suite with `text` wherever text can go.
std::vector<Suite> filled_with(const std::string& text) {
  const checks::Finding finding{text, std::nullopt, {{1, text}}};
  return {{text,
           {{text, text, checks::Outcome::failure, text, text, {{finding}, 1}},
            {text, text, checks::Outcome::skipped, text, text}},
           0,
           {finding},
           {text},
           {{"figure", text}}}};
}

int status_of(const std::vector<Case>& cases) { return static_cast<int>(checks::count(cases).verdict()); }

bool holds(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

BOOST_AUTO_TEST_CASE(the_status_is_never_zero_because_something_did_not_run) {
  BOOST_TEST(status_of({passed(), skipped()}) == 0);
  BOOST_TEST(status_of({passed(), failed(), errored()}) == 1);
  BOOST_TEST(status_of({passed(), errored()}) == 2);
  BOOST_TEST(status_of({skipped()}) == 2);
  BOOST_TEST(status_of({}) == 2);
}

BOOST_AUTO_TEST_CASE(a_case_has_the_same_name_whatever_its_outcome) {
  for (const Case& each : {passed(), failed(), errored(), skipped()}) {
    BOOST_TEST(each.name == "stream.sample");
    BOOST_TEST(each.section == "stream");
  }
}

BOOST_AUTO_TEST_CASE(junit_carries_each_outcome_and_its_counts_match) {
  pugi::xml_document document;
  BOOST_REQUIRE(document.load_string(checks::junit_report(one_of_each()).c_str()));
  for (const char* truth :
       {"/testsuites[@tests=4 and @failures=1 and @errors=1 and @skipped=1]",
        "//testsuite[@name='first' and @tests=2 and @failures=1 and @errors=0]",
        "//testcase[@classname='first.stream' and @name='stream.sample' and not(node())]",
        "//failure[@type='violation' and @message='lit' and contains(., 'line 7: G0 X25')]",
        "//failure[contains(., 'and 150 more')]", "//error[@type='time-out' and @message='no answer']",
        "//skipped[@message='out of scope']"}) {
    BOOST_TEST(document.select_nodes(truth).size() == 1U, truth);
  }
}

BOOST_AUTO_TEST_CASE(tap_carries_each_outcome) {
  const std::string tap = checks::tap_report(one_of_each());
  BOOST_TEST(tap.starts_with("TAP version 13\n1..4\nok 1 - first.stream: stream.sample\nnot ok 2 - "));
  BOOST_TEST(holds(tap, "\nnot ok 3 - second.stream: stream.sample\n# error (time-out): no answer\n"));
  BOOST_TEST(tap.ends_with("\nok 4 - second.stream: stream.sample # SKIP out of scope\n"));
}

BOOST_AUTO_TEST_CASE(a_name_cannot_become_a_tap_directive) {
  BOOST_TEST(holds(checks::tap_report(filled_with("\\# TODO")), R"(not ok 1 - \\\# TODO.)"));
}

BOOST_AUTO_TEST_CASE(json_carries_findings_and_figures) {
  std::vector<Suite> suites = one_of_each();
  suites[0].figures = {{"net_steps", Steps{1, -2, 3}}, {"none", std::monostate{}}};
  const auto report = nlohmann::json::parse(checks::json_report(suites));
  BOOST_TEST(report["verdict"].get<std::string>() == "FAIL");
  BOOST_TEST(report["suites"][1]["verdict"].get<std::string>() == "NORESULT");
  BOOST_TEST(report["suites"][0]["figures"].dump() == R"({"net_steps":[1,-2,3],"none":null})");
  const auto& failure = report["suites"][0]["cases"][1];
  BOOST_TEST(failure["count"].get<int>() == 250);
  BOOST_TEST(failure["findings"][0].dump() ==
             R"({"line":7,"message":"lit","offset":1000,"position_mm":[1.5,2.0,0.0],"seconds":0.5,)"
             R"("text":"G0 X25","tick":990})");
}

BOOST_AUTO_TEST_CASE(the_terminal_counts_repeats) {
  const std::string text = checks::terminal_report(one_of_each(), {});
  BOOST_TEST(holds(text, "byte 1002, tick 990, 0.500 s, X1.500 Y2.000"));
  BOOST_TEST(!holds(text, "byte 1003"));
  BOOST_TEST(holds(text, "and 247 more"));
}

BOOST_AUTO_TEST_CASE(a_brief_report_names_only_the_cases_that_went_wrong) {
  const std::vector<Suite> good{{"drill", {passed(), skipped()}}};
  BOOST_TEST(!holds(checks::terminal_report(good, {.every_case = false}), "stream.sample"));
  BOOST_TEST(holds(checks::terminal_report(one_of_each(), {.every_case = false}), "no answer"));
}

BOOST_AUTO_TEST_CASE(printable_keeps_text_and_spells_out_the_rest) {
  BOOST_TEST(checks::printable(R"(Ä 雷 "a\b" <&>)") == R"(Ä 雷 "a\b" <&>)");
  BOOST_TEST(checks::printable("\x1b[2J\r\n\xc2\x9b") == R"(\x1b[2J\r\n\x9b)");
  BOOST_TEST(checks::printable("caf\xe9 au lait\xc3") == R"(caf\xe9 au lait\xc3)");
  BOOST_TEST(checks::printable("\xed\xa0\x80\xef\xbf\xbf") == R"(\xed\xa0\x80\uffff)");
}

BOOST_AUTO_TEST_CASE(any_bytes_stay_text_in_every_report) {
  const std::vector<Suite> tame = filled_with("text");
  const auto control_codes = [](std::string_view report) {
    return std::ranges::count_if(report, [](unsigned char byte) { return byte < ' ' || byte == 0x7f; });
  };
  check_property(300, [&](std::string text) {
    text += '.';
    const std::vector<Suite> wild = filled_with(text);
    for (const auto write : {checks::junit_report, checks::tap_report, checks::json_report}) {
      RC_ASSERT(control_codes(write(wild)) == control_codes(write(tame)));
    }
    RC_ASSERT(control_codes(checks::terminal_report(wild, {})) ==
              control_codes(checks::terminal_report(tame, {})));

    pugi::xml_document document;
    RC_ASSERT(document.load_string(checks::junit_report(wild).c_str()));
    RC_ASSERT(document.select_node("//failure/@message").attribute().value() == checks::printable(text));
    RC_ASSERT(nlohmann::json::accept(checks::json_report(wild)));
  });
}

}  // namespace
}  // namespace gfpulse::tests
