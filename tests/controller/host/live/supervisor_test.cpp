#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <boost/test/unit_test.hpp>

#include "rig/rig.hpp"

namespace gfpulse::live {
namespace {

constexpr const char* secret = "0123456789abcdef0123456789abcdef";

// With a stand-in for the supervisor's HTTP port.
struct SupervisedRig : Rig {
  SupervisedRig() { variables["FORGECTRL_PORT"] = std::to_string(supervisor.port()); }

  std::string next_report(std::string_view answer = "HTTP/1.0 200 OK\r\n\r\n") const {
    Client report = supervisor.accept();
    report.await("Content-Length");
    report.send(answer);
    report.is_closed_by_peer();
    return report.heard();
  }

  // The engine has seen the window, and permits fire.
  void publish_verdict() const { write("cooling.state", healthy_verdict(/*armed=*/true)); }

  void home_with(std::string_view command) const {
    write("conf", fmt::format("homing_mode = gfcloud\ngfcloud_home_cmd = {}\n", command));
  }

  Listener supervisor;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(supervision, SupervisedRig)

BOOST_AUTO_TEST_CASE(reports_come_without_a_sender_and_carry_the_secret) {
  variables["GF_REPORT_SECRET"] = secret;
  launch({"-p", std::to_string(port)});
  const double begun = seconds_now();
  for (int count = 0; count < 3; ++count) {
    BOOST_TEST(next_report() ==
               fmt::format("POST /cool/state?mode=idle&armed=0&model=density HTTP/1.1\r\n"
                           "Host: 127.0.0.1\r\nConnection: close\r\nX-ForgeFIRM-Report: {}\r\n"
                           "Content-Length: 0\r\n\r\n",
                           secret));
  }
  BOOST_TEST(seconds_now() - begun < 8);
  BOOST_TEST(!has(posix::read_file(fmt::format("/proc/{}/environ", process->id())), secret));
}

BOOST_AUTO_TEST_CASE(no_byte_of_a_bad_secret_goes_anywhere) {
  variables["GF_REPORT_SECRET"] = "sesame\r\nX-Other: 1";
  home_with("env > seen");
  Client sender = start();
  BOOST_TEST(!has(next_report(), "X-"));
  BOOST_TEST(sender.command("$H") == "ok");
  BOOST_TEST(has(text_of("seen"), "GFHOME_DEADLINE"));
  BOOST_TEST(!has(text_of("seen") + text_of("errors"), "sesame"));
}

BOOST_AUTO_TEST_CASE(only_status_200_lets_the_laser_arm) {
  variables["GF_VERDICT_FILE"] = folder / "cooling.state";
  publish_verdict();
  Client sender = start();
  sender.send("M3 S100\n");
  while (!has(next_report("HTTP/1.1 2000 OK\r\n\r\n"), "armed=1")) {
  }
  publish_verdict();
  next_report("HTTP/1.1 403 Forbidden\r\n\r\n");
  sender.status();
  BOOST_TEST(!has(sender.heard(), "laser armed"));

  publish_verdict();
  next_report();
  BOOST_CHECK_NO_THROW(sender.await("laser armed"));
}

BOOST_AUTO_TEST_CASE(a_silent_supervisor_and_a_stuck_disk_delay_neither_motion_nor_the_lid) {
  variables["GF_SWITCH_FILE"] = folder / "switches";
  write("switches", "0x08");
  write("conf", "lid_policy = hold\n");
  Client sender = start();
  BOOST_REQUIRE(eventually([&] { return has(text_of("grbl.state"), R"("connected":true)"); }));
  // Opening this for writing waits for ever.
  BOOST_REQUIRE(eventually([&] { return ::mkfifo((folder / "grbl.state.tmp").c_str(), 0600) == 0; }));

  sender.send("G1 X400 F1200\n");
  BOOST_TEST(eventually([&] { return steps_of(text_of("dump"), x_axis).size() > 2000; }));
  write("switches", "0x00");
  sender.await_status("<Door");
  BOOST_TEST(!has(text_of("grbl.state"), "Door"));
  BOOST_TEST(!has(text_of("errors"), "late"));
}

BOOST_AUTO_TEST_CASE(the_homing_command_gets_its_variables_and_only_the_pulse_descriptor) {
  const posix::Descriptor pulse = posix::open_file(folder / "pulse", O_WRONLY | O_CREAT);
  inherited = {pulse.get()};
  variables.insert({{"GF_REPORT_SECRET", secret}, {"GF_PULSE_FD", std::to_string(pulse.get())}});
  home_with(
      "echo $GFHOME_DEADLINE $GFHOME_PARK_HALF_STEPS $GF_REPORT_SECRET > seen; ls -l /proc/self/fd > open");
  Client sender = start();
  const Client panel = connect_port();

  const double asked = seconds_now();
  BOOST_TEST(sender.command("$H") == "ok");
  const double deadline = std::stod(text_of("seen"));
  BOOST_TEST((deadline > asked + 269 && deadline < seconds_now() + 271));
  BOOST_TEST(text_of("seen").ends_with(fmt::format(" -1 {}\n", secret)));
  BOOST_TEST(has(text_of("open"), "/pulse\n"));
  BOOST_TEST(!(has(text_of("open"), "socket:") || has(text_of("open"), "/dump") ||
               has(text_of("open"), "anon_inode")));
  BOOST_TEST(sender.status().starts_with("<Idle|"));
  BOOST_TEST(eventually([&] { return text_of("grblhal.homed").ends_with(" 7 gfcloud\n"); }));
}

BOOST_AUTO_TEST_CASE(a_pulse_descriptor_that_is_not_open_is_ignored) {
  variables["GF_PULSE_FD"] = "3";  // The first file that the controller opens gets this number.
  home_with("env > seen");
  BOOST_TEST(start().command("$H") == "ok");
  BOOST_TEST(has(text_of("errors"), "GF_PULSE_FD is ignored"));
  BOOST_TEST((has(text_of("seen"), "GFHOME_DEADLINE") && !has(text_of("seen"), "GF_PULSE_FD")));
}

BOOST_AUTO_TEST_CASE(reports_come_again_after_a_home) {
  home_with("touch begun; until test -e finish; do sleep 0.05; done");
  Client sender = start();
  next_report();
  sender.send("$H\n");
  BOOST_REQUIRE(eventually([&] { return exists(folder / "begun"); }));
  write("finish", "");
  sender.await("ok");
  BOOST_TEST(has(next_report(), "mode=idle"));
}

BOOST_AUTO_TEST_CASE(a_failed_homing_command_is_alarm_18) {
  home_with("exit 2");
  Client sender = start();
  BOOST_TEST(sender.command("$H") == "ok");
  BOOST_TEST(sender.await("ALARM") == "ALARM:18");
}

BOOST_AUTO_TEST_CASE(a_reset_ends_the_homing_commands_whole_group) {
  BOOST_REQUIRE(::mkfifo((folder / "alive").c_str(), 0600) == 0);
  Client alive(posix::open_file(folder / "alive", O_RDONLY | O_NONBLOCK));
  home_with("(trap '' TERM; echo running; exec sleep 60) > alive & wait");
  Client sender = start();
  sender.send("$H\n");
  alive.await("running");
  sender.send("\x18");
  BOOST_TEST(sender.await("ALARM") == "ALARM:6");
  BOOST_TEST(alive.is_closed_by_peer());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace gfpulse::live
