#include <fcntl.h>

#include <asio/ip/tcp.hpp>
#include <boost/test/unit_test.hpp>
#include <csignal>
#include <thread>

#include "../outcomes.hpp"
#include "bench/drill/parallel.hpp"
#include "built_program.hpp"
#include "controller/host/posix/files.hpp"
#include "controller/host/posix/process.hpp"

namespace gfpulse::tests {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view a_long_cut =
    "send M3 S500 / G1 X100 F600\nexpect position X100 within 20s\nexpect lit from X0 Y0 to X9 Y0";

// A script that stands in for a controller, and writes down the number of its process.
class Impostor {
 public:
  explicit Impostor(const std::string& commands) {
    posix::replace_file(path(), "#!/bin/sh\necho $$ >" + (folder_ / "pid").string() + "\ncontroller=" +
                                    built_program("gfcontroller").string() + '\n' + commands + '\n');
    std::filesystem::permissions(path(), std::filesystem::perms::owner_all);
  }

  std::string path() const { return folder_ / "controller"; }
  bool is_gone() const { return ::kill(std::stoi(posix::read_file(folder_ / "pid")), 0) != 0; }

 private:
  posix::ScratchFolder folder_;
};

void check_is_error(const checks::Suite& suite, std::string_view type) {
  BOOST_TEST(troubles(suite).find(std::string(type) + ": runs to its end") != std::string::npos,
             troubles(suite, true));
  BOOST_TEST(name_of(checks::count(suite.cases).verdict()) != "PASS");
}

BOOST_AUTO_TEST_CASE(every_built_in_drill_passes_on_our_controller) {
  const std::vector<drill::Drill> drills = drill::built_in_drills();
  const drill::TargetKind target = drill::spawn_target(built_program("gfcontroller"));
  std::vector<std::string> found(drills.size());
  drill::for_each_index(drills.size(), 12, [&](std::size_t index) {
    found[index] = troubles(run_drill(drills[index], target).suite, true);
  });
  for (std::size_t index = 0; index < drills.size(); ++index) {
    BOOST_TEST(found[index] == "", drills[index].id << ": " << found[index]);
  }
}

BOOST_AUTO_TEST_CASE(a_program_that_is_no_controller_is_an_error) {
  check_is_error(run_drill(drill_of(a_long_cut), drill::spawn_target("/bin/true")).suite, "crash");
  check_is_error(run_drill(drill_of(a_long_cut), drill::spawn_target("/no/such/file")).suite, "precondition");
}

BOOST_AUTO_TEST_CASE(a_controller_that_never_listens_is_an_error_and_is_ended) {
  const Impostor deaf("trap '' TERM\nexec sleep 60");
  check_is_error(run_drill(drill_of(a_long_cut), drill::spawn_target(deaf.path(), 500ms)).suite, "time-out");
  BOOST_TEST(deaf.is_gone());
}

// Signals the controller once its dump has begun to grow.
std::string in_mid_job(const std::string& signal) {
  return "(until [ -s dump.bin ]; do sleep 0.05; done; sleep 0.2; kill -" + signal +
         " $$) &\nexec \"$controller\" \"$@\"";
}

BOOST_AUTO_TEST_CASE(a_controller_that_hangs_in_mid_job_is_an_error_and_is_ended) {
  const Impostor hanging(in_mid_job("STOP"));
  check_is_error(run_drill(drill_of(a_long_cut), drill::spawn_target(hanging.path(), 1s)).suite, "time-out");
  BOOST_TEST(hanging.is_gone());
}

BOOST_AUTO_TEST_CASE(a_controller_that_dies_in_mid_job_is_an_error) {
  const Impostor dying(in_mid_job("KILL"));
  const checks::Suite suite = run_drill(drill_of(a_long_cut), drill::spawn_target(dying.path())).suite;
  check_is_error(suite, "crash");
  BOOST_TEST(outcome_of(suite, "lit from X0 Y0 to X9 Y0") == "error");
  BOOST_TEST(dying.is_gone());
}

BOOST_AUTO_TEST_CASE(a_spawned_controller_is_reached_through_every_side_door) {
  const drill::Drill drill = drill_of(R"(config homing_mode = gfcloud
      set GF_REPORT_SECRET = 0123456789abcdef0123456789abcdef
      run $H
      expect homing "started, park -1, share *, secret 0123"
      expect homing ended
      expect report "mode=idle&armed=0*, secret 0123"
      expect port state "\"homed\":7"
      expect attribute "cnc/step_freq 112640"
      expect file grbl.state holds "\"connected\":true"
      send M3 S500 / G1 X3 F1200 / M2
      wait message "press the button"
      press button
      freeze 20ms
      expect latch sequence unlock lock
      signal INT
      expect process "exit 0")");
  BOOST_TEST(troubles(run_drill(drill, drill::spawn_target(built_program("gfcontroller"))).suite, true) ==
             "");
}

// A controller of ours on loopback, which the drills know only by its address.
class RunningController {
 public:
  RunningController() {
    reserved_.set_option(asio::socket_base::reuse_address(true));
    reserved_.bind({asio::ip::address_v4::loopback(), 0});
    posix::replace_file(folder / "switches", "8");
    process_.emplace(posix::Launch{
        .arguments = {built_program("gfcontroller"), "-p", port()},
        .environment = {{"GFSINK_DUMP", folder / "dump"}, {"GF_SWITCH_FILE", folder / "switches"}},
        .folder = folder.path()});
    asio::error_code error = asio::error::not_connected;
    for (int tries = 0; error && tries < 500; ++tries) {
      std::this_thread::sleep_for(20ms);
      asio::ip::tcp::socket(io_).connect(reserved_.local_endpoint(), error);
    }
  }

  std::string port() const { return std::to_string(reserved_.local_endpoint().port()); }

  posix::ScratchFolder folder;

 private:
  asio::io_context io_;
  asio::ip::tcp::socket reserved_{io_, asio::ip::tcp::v4()};
  std::optional<posix::Process> process_;
};

BOOST_FIXTURE_TEST_CASE(a_running_controller_is_drilled_with_the_operators_help, RunningController) {
  std::vector<std::string> prompts;
  drill::Remote remote{.host = "127.0.0.1",
                       .port = port(),
                       .dump = folder / "dump",
                       .tell_operator = [](std::string_view) {},
                       .ask_operator =
                           [&](std::string_view instruction) {
                             prompts.emplace_back(instruction);
                             posix::replace_file(folder / "switches", "12");
                             std::this_thread::sleep_for(200ms);
                             posix::replace_file(folder / "switches", "8");
                           }};
  const drill::Drill cut = drill_of(
      "send M3 S500 / G1 X3 F1200 / M2\nwait message \"press the button\"\npress button\nwait rest\n"
      "expect position X3\nexpect lit from X0 Y0 to X3 Y0\nexpect latch ^lock");

  const checks::Suite with_stream = run_drill(cut, connect_target(remote)).suite;
  BOOST_TEST(troubles(with_stream, true) == "");
  BOOST_TEST(outcome_of(with_stream, "lit from X0 Y0 to X3 Y0") == "pass");
  BOOST_TEST(outcome_of(with_stream, "stream.ends-dark") == "pass");
  BOOST_TEST(outcome_of(with_stream, "latch ^lock") == "skipped");

  remote.dump.clear();
  const checks::Suite without = run_drill(cut, connect_target(remote)).suite;
  BOOST_TEST(outcome_of(without, "position X3") == "pass");
  BOOST_TEST(outcome_of(without, "lit from X0 Y0 to X3 Y0") == "skipped");
  BOOST_TEST(outcome_of(without, "stream.ends-dark") == "skipped");
  BOOST_TEST(prompts.size() == 2U);
}

BOOST_FIXTURE_TEST_CASE(the_head_is_handed_back_where_it_stood_whatever_the_offsets, RunningController) {
  const drill::TargetKind target = drill::connect_target({.host = "127.0.0.1", .port = port()});
  BOOST_TEST(troubles(run_drill(drill_of("run G0 X3 / G92 X9\nexpect rest"), target).suite, true) == "");
  BOOST_TEST(troubles(run_drill(drill_of("expect status MPos:0.000,0.000 within 0s"), target).suite, true) ==
             "");
}

BOOST_FIXTURE_TEST_CASE(a_machine_that_reports_inches_is_not_taken_over, RunningController) {
  const drill::TargetKind target = drill::connect_target({.host = "127.0.0.1", .port = port()});
  BOOST_TEST(troubles(run_drill(drill_of("run $13=1\nexpect rest"), target).suite, true) == "");
  check_is_error(run_drill(drill_of("run G0 X3\nexpect rest"), target).suite, "precondition");
}

BOOST_AUTO_TEST_CASE(a_program_that_is_no_controller_passes_nothing) {
  const checks::Suite suite = run_drill(drill_of(a_long_cut), drill::spawn_target("/bin/true")).suite;
  BOOST_TEST(std::ranges::count(suite.cases, checks::Outcome::pass, &checks::Case::outcome) == 0);
}

int gfpulse_drill(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {built_program("gfpulse"), "drill"});
  const posix::Descriptor nothing = posix::open_file("/dev/null", O_RDWR);
  const posix::Process process(
      {.arguments = arguments, .input = nothing.get(), .output = nothing.get(), .errors = nothing.get()});
  return process.ending(60s).value().status.value();
}

BOOST_FIXTURE_TEST_CASE(nothing_runs_on_a_machine_if_a_drill_can_fire_without_leave, RunningController) {
  const std::string address = "127.0.0.1:" + port();
  BOOST_TEST(gfpulse_drill({"--connect", address, "--only", "hold.stops-a-jog", "--only", "fire.*"}) == 2);
  BOOST_TEST(posix::read_file(folder / "dump").empty());
  BOOST_TEST(gfpulse_drill({"--connect", address, "--only", "hold.stops-a-jog"}) == 0);
}

BOOST_AUTO_TEST_CASE(the_command_has_three_exit_statuses_and_keeps_a_record) {
  const posix::ScratchFolder folder;
  posix::replace_file(folder / "cut.gcode", "G0 X3\r\n");
  posix::replace_file(folder / "a.drill",
                      "drill good\npurpose p\nsend job cut.gcode\nexpect position X3\n"
                      "drill bad\npurpose p\nexpect position X3\n"
                      "drill stuck\npurpose p\nwait position X3\nexpect rest\n");
  const auto status_of = [&](const std::string& id) {
    return gfpulse_drill(
        {folder / "a.drill", "--only", id, "--log", folder / "log", "--keep", folder / "kept"});
  };
  BOOST_TEST(status_of("good") == 0);
  BOOST_TEST(status_of("bad") == 1);
  BOOST_TEST(status_of("stuck") == 2);
  BOOST_TEST(status_of("absent") == 2);
  const std::string log = posix::read_file(folder / "log");
  BOOST_TEST(std::ranges::count(log, '\n') == 3);
  BOOST_TEST(log.find("[VER:") != std::string::npos);
  BOOST_TEST(std::filesystem::exists(folder / "kept/bad/transcript.txt"));
}

}  // namespace
}  // namespace gfpulse::tests
