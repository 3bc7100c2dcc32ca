#include <boost/test/unit_test.hpp>

#include "bench/workbench.hpp"

// Readers that we did not write must agree with the exit status.
namespace gfpulse::tests {
namespace {

// Prints whether the counts match the cases, and then the text of each failure and error.
constexpr const char* junit_reader = R"(
import sys
from junitparser import JUnitXml, Error, Failure, Skipped
report = JUnitXml.fromfile(sys.argv[1])
cases = [case for suite in report for case in suite]
of_kind = lambda kind: [result for case in cases for result in case.result if isinstance(result, kind)]
stated = report.tests, report.failures, report.errors, report.skipped
print(stated == (len(cases), len(of_kind(Failure)), len(of_kind(Error)), len(of_kind(Skipped))))
for result in of_kind(Failure) + of_kind(Error):
    print(result.text or result.message)
)";

struct Readers : Workbench {
  const std::string name = "a <\"b\"> # TODO \xff.gcode";

  void run(std::string_view job, int status) const {
    write(name, job);
    const Ran ran = gfpulse({"run", name, "--junit", "report.xml", "--json", "report.json", "--tap"});
    BOOST_TEST(ran.status == status);
    write("report.tap", ran.output);
    BOOST_TEST(execute({"/usr/bin/python3", "-m", "json.tool", "report.json"}).status == 0);
  }

  std::string junit() const {
    return execute({"/usr/bin/python3", "-X", "utf8", "-c", junit_reader, "report.xml"}).output;
  }

  bool prove_passes() const {
    const Ran ran = execute({"prove", "--exec", "cat", "report.tap"});
    BOOST_TEST(!holds(ran.output, "Parse errors"), ran.output);
    BOOST_TEST(!holds(ran.output, "TODO passed"), ran.output);
    return ran.status == 0;
  }
};

BOOST_FIXTURE_TEST_CASE(a_pass_is_green, Readers) {
  run("M3 S500 (<b>careful!</b> \xe9)\nG1 X5 F600\nM5\n", 0);
  BOOST_TEST(junit() == "True\n");
  BOOST_TEST(prove_passes());
}

BOOST_FIXTURE_TEST_CASE(a_failure_is_red_and_its_text_arrives_as_text, Readers) {
  run("G0 X5\nM106 (]]></failure> &amp; \"it's\" \xc3\x84 \xe9\xff \x01\x1b[2J # SKIP)\n", 1);
  const std::string read = junit();
  BOOST_TEST(read.starts_with("True\n"));
  BOOST_TEST(holds(read, R"(M106 (]]></failure> &amp; "it's" Ä \xe9\xff \x01\x1b[2J # SKIP))"), read);
  BOOST_TEST(!prove_passes());
}

BOOST_FIXTURE_TEST_CASE(no_result_is_red, Readers) {
  run("(nothing)\n", 2);
  BOOST_TEST(junit().starts_with("True\nthe stream"));
  BOOST_TEST(!prove_passes());
}

}  // namespace
}  // namespace gfpulse::tests
