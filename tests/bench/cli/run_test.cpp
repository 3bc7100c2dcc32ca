#include <sys/socket.h>

#include <boost/test/unit_test.hpp>

#include "bench/json_report.hpp"

namespace gfpulse::tests {
namespace {

struct WithSquare : Workbench {
  WithSquare() { write("square.gcode", "G0 X5 Y2\nM3 S500\nG1 X15 F1200\nY12\nX5\nY2\nM5\n"); }

  JsonReport run(std::string_view job) const {
    write("job.gcode", job);
    return {*this, {"run", "job.gcode"}};
  }
};

BOOST_FIXTURE_TEST_SUITE(run_and_render, WithSquare)

BOOST_AUTO_TEST_CASE(a_job_passes_and_is_measured) {
  const JsonReport report(*this, {"run", "square.gcode"});
  BOOST_TEST(report.status() == 0);
  BOOST_TEST(report.figures().at("burn_low_mm").dump() == "[5.0,2.0,0.0]");
  BOOST_TEST(report.figures().at("burn_high_mm").dump() == "[15.0,12.0,0.0]");
  BOOST_TEST(report.figures().at("cut_length_mm").get<double>() == 40.0);
  const double seconds = report.figures().at("duration_seconds");
  BOOST_TEST((seconds > 2.1 && seconds < 3.5), seconds << " s for 40 mm at 20 mm/s");
}

BOOST_AUTO_TEST_CASE(a_dark_job_passes_unless_warnings_are_strict) {
  const JsonReport report = run("G1 X10 F600\n");
  BOOST_TEST(report.status() == 0);
  BOOST_TEST(report.warnings().size() == 1U);
  BOOST_TEST(gfpulse({"run", "job.gcode", "--strict"}).status == 1);
}

BOOST_AUTO_TEST_CASE(a_job_that_does_nothing_has_no_result) { BOOST_TEST(run("(empty)\n").status() == 2); }

BOOST_AUTO_TEST_CASE(every_refused_line_is_listed_and_fails_the_run) {
  std::string job = "G0 X1\n";
  for (int line = 0; line < 150; ++line) {
    job += "M106\n";
  }
  const JsonReport report = run(job + "G0 X2\n");
  BOOST_TEST(report.faults() == "job.lines-accepted");
  BOOST_TEST(report.refused_lines().size() == 150U);
  BOOST_TEST(holds(gfpulse({"run", "job.gcode"}).output, "line 151: M106"));

  const Ran rendered = gfpulse({"render", "job.gcode", "--dump", "/dev/null"});
  BOOST_TEST(rendered.status == 1);
  BOOST_TEST(holds(rendered.errors, "line 151: M106"));
}

BOOST_AUTO_TEST_CASE(run_and_render_write_the_same_stream_and_check_accepts_it) {
  write("machine.conf", "xy_microsteps = 8\nlaser_power_model = analog\n");
  BOOST_TEST(gfpulse({"run", "square.gcode", "--conf", "machine.conf", "--dump", "run.bin"}).status == 0);
  BOOST_CHECK(gfpulse({"render", "-", "--conf", "machine.conf", "--dump", "-"}, "square.gcode").output ==
              read("run.bin"));
  BOOST_TEST(gfpulse({"render", "square.gcode", "--conf", "machine.conf", "--dump", "packed.gz"}).status ==
             0);
  BOOST_TEST(read("packed.gz").size() < read("run.bin").size() / 10);
  BOOST_TEST(gfpulse({"check", "packed.gz", "--job", "square.gcode", "--conf", "machine.conf"}).status == 0);
  BOOST_TEST(gfpulse({"check", "packed.gz", "--job", "square.gcode"}).status == 1);
}

// That is what Node.js, for one, gives a child.
BOOST_AUTO_TEST_CASE(standard_input_may_be_a_socket) {
  std::array<int, 2> ends{};
  posix::checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "socketpair");
  const posix::Descriptor reading(ends[0]);
  posix::write_all(posix::Descriptor(ends[1]).get(), read("square.gcode"), "socket");
  const posix::Process process(
      {.arguments = {built_program("gfpulse"), "render", "-", "--dump", folder / "socket.bin"},
       .input = reading.get()});
  BOOST_REQUIRE(process.ending(std::chrono::minutes(1)).value_or(posix::Ending{}).succeeded());
  BOOST_CHECK(gfpulse({"render", "square.gcode", "--dump", "-"}).output == read("socket.bin"));
}

BOOST_AUTO_TEST_CASE(the_head_starts_where_it_is_said_to) {
  const JsonReport report(*this, {"run", "square.gcode", "--start", "35,17"});
  BOOST_TEST(report.status() == 0);
  BOOST_TEST(report.figures().at("net_steps").dump() == "[-6400,-3200,0]");
}

BOOST_AUTO_TEST_CASE(a_job_as_people_save_it_gives_the_same_stream) {
  write("saved.gcode",
        "\xEF\xBB\xBFg0\tx5 y2 (d\xC3\xA9"
        "but)\r\nm3 s500\r\ng1 x15 f1200\ry12\r\nx5\r\ny2\r\nm5");
  BOOST_TEST(gfpulse({"run", "saved.gcode", "--dump", "saved.bin"}).status == 0);
  BOOST_CHECK(gfpulse({"render", "square.gcode", "--dump", "-"}).output == read("saved.bin"));
}

BOOST_AUTO_TEST_CASE(a_dump_that_cannot_be_written_is_an_error) {
  for (const char* command : {"run", "render"}) {
    for (const char* dump : {"/dev/full", "no/folder.bin", "square.gcode"}) {
      const Ran ran = gfpulse({command, "square.gcode", "--dump", dump});
      BOOST_TEST(ran.status == 2);
      BOOST_TEST(holds(ran.errors, dump));
    }
  }
}

BOOST_AUTO_TEST_CASE(an_endless_job_is_refused_before_it_is_rendered) {
  for (const char* line : {"G1 X400 F0.001", "G93 G1 X2 F0.0001", "G2 X1 I100 F0.1", "$J=X400 F0.001"}) {
    write("endless.gcode", std::string("G0 X1\n") + line);
    const Ran ran = gfpulse({"run", "endless.gcode", "--dump", "endless.bin"});
    BOOST_TEST(ran.status == 2);
    BOOST_TEST(holds(ran.errors, std::string("line 2: ") + line));
    BOOST_TEST(!std::filesystem::exists(folder / "endless.bin"));
  }
}

BOOST_AUTO_TEST_CASE(a_job_is_endless_by_its_settings_or_by_its_moves_too) {
  std::string tiny_turns;
  for (int line = 0; line < 20'000; ++line) {
    tiny_turns += "G2 X0 I0.05 P1000 F12000\n";
  }
  write("short.bin", "\xff\x01");
  for (const auto& [job, limit] : {std::pair<std::string, std::string>{"$110=1\nG0 X9000\n", "48 hours"},
                                   {"G65 P1 Q110 S1\nG0 X9000\n", "48 hours"},
                                   {tiny_turns, "100 million moves"}}) {
    write("endless.gcode", job);
    for (const Ran& ran :
         {gfpulse({"run", "endless.gcode"}), gfpulse({"check", "short.bin", "--job", "endless.gcode"})}) {
      BOOST_TEST(ran.status == 2);
      BOOST_TEST((holds(ran.errors, limit) && holds(ran.errors, "by line")), ran.errors);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_line_that_could_be_misread_is_refused_with_its_cause) {
  for (const auto& [line, cause] :
       {std::pair{"G0 X\xE2\x88\x92.5", "not ASCII"}, {"G0 X\x96.5", "not ASCII"}, {"G0 X1,5", "comma"}}) {
    write("typed.gcode", std::string("G0 Y1\n") + line);
    for (const Ran& ran : {gfpulse({"run", "typed.gcode", "--dump", "typed.bin"}),
                           gfpulse({"check", "typed.bin", "--job", "typed.gcode"})}) {
      BOOST_TEST(ran.status == 1);
      BOOST_TEST(holds(ran.output, cause), ran.output);
    }
    BOOST_TEST(holds(gfpulse({"render", "typed.gcode", "--dump", "typed.bin"}).errors, cause));
    BOOST_TEST(JsonReport(*this, {"check", "typed.bin"}).figures().at("net_steps").dump() == "[0,213,0]");
  }
}

BOOST_AUTO_TEST_CASE(a_job_past_the_size_limit_is_refused) {
  write("huge.gcode", "");
  std::filesystem::resize_file(folder / "huge.gcode", 300'000'000);
  const Ran ran = gfpulse({"run", "huge.gcode"});
  BOOST_TEST(ran.status == 2);
  BOOST_TEST(holds(ran.errors, "256 MiB"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace gfpulse::tests
