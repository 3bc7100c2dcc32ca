#include <boost/test/unit_test.hpp>
#include <random>

#include "bench/json_report.hpp"

namespace gfpulse::tests {
namespace {

using namespace std::string_literals;

struct WithDumps : Workbench {
  WithDumps() {
    write("good.bin", "\xff\x00\x11\x00"s);
    write("lit.bin", "\xff\x00\x11"s);
    write("empty.bin", "");
  }
};

std::int64_t peak_kilobytes(pid_t process) {
  const std::string status = posix::read_file("/proc/" + std::to_string(process) + "/status");
  return std::stoll(status.substr(status.find("VmHWM:") + 6));
}

BOOST_FIXTURE_TEST_SUITE(check, WithDumps)

BOOST_AUTO_TEST_CASE(the_exit_status_is_the_verdict) {
  BOOST_TEST(gfpulse({"check", "good.bin"}).status == 0);
  BOOST_TEST(gfpulse({"check", "lit.bin"}).status == 1);
  BOOST_TEST(gfpulse({"check", "empty.bin"}).status == 2);
}

BOOST_AUTO_TEST_CASE(a_dump_may_come_from_standard_input) {
  const JsonReport report(*this, {"check", "-"}, "lit.bin");
  BOOST_TEST(report.faults() == "stream.ends-dark");
  BOOST_TEST(report.findings("stream.ends-dark").at(0).at("offset").get<int>() == 2);
}

BOOST_AUTO_TEST_CASE(the_lowest_feed_can_be_changed) {
  write("slow.bin", "\xff\x01" + std::string(6000, '\x10') + "\x01");
  BOOST_TEST(gfpulse({"check", "slow.bin"}).status == 1);
  BOOST_TEST(gfpulse({"check", "slow.bin", "--lowest-feed", "5"}).status == 0);
}

BOOST_AUTO_TEST_CASE(a_mistake_gets_one_line_that_names_it) {
  write("bad.conf", "# a comment\nxy_microsteps = 7\n");
  write("wide.gcode", "\xff\xfeG\0"s);
  const std::vector<std::pair<std::vector<std::string>, std::string>> mistakes{
      {{"check", "missing.bin"}, "missing.bin"},
      {{"check", "no\x1b[2Jfile"}, "no\\x1b[2Jfile"},
      {{"check", "good.bin", "--job", "missing.gcode"}, "missing.gcode"},
      {{"check", "good.bin", "--job", "wide.gcode"}, "UTF-16"},
      {{"check", "good.bin", "--job", "good.bin"}, "not plain text"},
      {{"check", "good.bin", "--conf", "bad.conf"}, "line 2: xy_microsteps"},
      {{"check", "good.bin", "--frobnicate"}, "--frobnicate"},
      {{"check", "good.bin", "--lowest-feed", "nan"}, "--lowest-feed"},
      {{"check", "good.bin", "--start", "5"}, "--start"},
      {{"check", "good.bin", "--json", "good.bin"}, "overwritten"},
      {{"check", "good.bin", "--json", "-", "--tap"}, "standard output"},
      {{"check", "good.bin", "--junit", "no/folder.xml"}, "no/folder.xml"},
      {{"check", "-", "--job", "-"}, "standard input"},
      {{"check", "good.bin", "--job", ""}, "--job: the value is empty"},
      {{"check", "good.bin", "--json", "--strict"}, "--json: a value is missing"},
      {{"show", "good.bin", "--to-offset", "1.5"}, "whole number"},
      {{"explore", "--count", "1", "--json", "both", "--junit", "both"}, "overwritten"},
      {{"explore", "--count", "1", "--keep", "good.bin"}, "folder good.bin"},
      {{"check"}, "DUMP"},
      {{"chekc", "good.bin"}, "chekc is not a command"}};
  for (const auto& [arguments, cause] : mistakes) {
    const Ran ran = gfpulse(arguments);
    BOOST_TEST_CONTEXT(ran.errors) {
      BOOST_TEST(ran.status == 2);
      BOOST_TEST(holds(ran.errors, cause));
      BOOST_TEST(std::ranges::count(ran.errors, '\n') == 1);
    }
  }
  BOOST_TEST(read("good.bin").size() == 4U);
}

BOOST_AUTO_TEST_CASE(an_error_replaces_an_earlier_green_report) {
  gfpulse({"check", "good.bin", "--junit", "report.xml"});
  BOOST_TEST(!holds(read("report.xml"), "<error"));
  gfpulse({"check", "missing.bin", "--junit", "report.xml"});
  BOOST_TEST(holds(read("report.xml"), "<error"));
}

BOOST_AUTO_TEST_CASE(a_report_that_cannot_be_written_does_not_leave_another_green) {
  gfpulse({"check", "good.bin", "--json", "report.json"});
  const Ran ran = gfpulse({"check", "lit.bin", "--junit", "no/folder.xml", "--json", "report.json"});
  BOOST_TEST(ran.status == 2);
  BOOST_TEST(holds(ran.output, "FAIL"));
  BOOST_TEST(holds(read("report.json"), "FAIL"));
}

BOOST_AUTO_TEST_CASE(the_file_on_standard_input_is_not_overwritten) {
  BOOST_TEST(gfpulse({"check", "-", "--json", "good.bin"}, "good.bin").status == 2);
  BOOST_TEST(read("good.bin").size() == 4U);
}

BOOST_AUTO_TEST_CASE(memory_does_not_grow_with_a_dump_that_is_all_violations) {
  std::string noise(std::size_t{4} << 20, '\0');
  std::ranges::generate(noise,
                        [random = std::minstd_rand()]() mutable { return static_cast<char>(random() >> 8); });
  const posix::Pipe pipe = posix::open_pipe();
  const posix::Process process(
      {.arguments = {built_program("gfpulse"), "check", "-"}, .input = pipe.reader.get()});

  posix::write_all(pipe.writer.get(), noise, "pipe");
  const std::int64_t early = peak_kilobytes(process.id());
  for (int repeat = 0; repeat < 16; ++repeat) {
    posix::write_all(pipe.writer.get(), noise, "pipe");
  }
  BOOST_TEST(peak_kilobytes(process.id()) - early < 1000);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace gfpulse::tests
