#include <fcntl.h>
#include <fmt/core.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>

#include <array>
#include <boost/test/unit_test.hpp>
#include <csignal>
#include <thread>

#include "rig/rig.hpp"

namespace gfpulse::live {

BOOST_FIXTURE_TEST_SUITE(process_rules, Rig)

BOOST_AUTO_TEST_CASE(help_and_version_print_and_touch_nothing) {
  launch({"-h"});
  BOOST_TEST(exit_status() == 0);
  BOOST_TEST(text_of("output").starts_with("Usage: gfcontroller"));
  launch({"--version"});
  BOOST_TEST(exit_status() == 0);
  BOOST_TEST(text_of("output").starts_with("gfcontroller "));
  BOOST_TEST(!exists(folder / "dump"));
}

BOOST_AUTO_TEST_CASE(a_bad_argument_prints_usage_and_exits_1) {
  launch({"-p", "0"});
  BOOST_TEST(exit_status() == 1);
  BOOST_TEST(has(text_of("errors"), "Usage:"));
}

BOOST_AUTO_TEST_CASE(a_taken_port_exits_251_and_leaves_the_other_controllers_files) {
  const Listener other;
  write("dump", "theirs");
  launch({"-p", std::to_string(other.port())});
  BOOST_TEST(exit_status() == 251);
  BOOST_TEST(text_of("dump") == "theirs");
}

BOOST_AUTO_TEST_CASE(a_dump_that_cannot_be_created_stops_the_start) {
  variables["GFSINK_DUMP"] = folder / "missing" / "dump";
  launch({"-p", std::to_string(port)});
  BOOST_TEST(exit_status() == 1);
  BOOST_TEST(has(text_of("errors"), "missing/dump"));
}

BOOST_AUTO_TEST_CASE(both_sockets_accept_straight_after_a_kill) {
  const Client first = start();
  Client second = start();
  BOOST_TEST(second.command("") == "ok");
  Client panel = connect_port();
  panel.send("state\n");
  BOOST_TEST(panel.await("state").starts_with(R"({"state":"Idle","sender":true)"));
}

BOOST_AUTO_TEST_CASE(repeated_signals_end_it_with_status_0) {
  const Client sender = start();
  BOOST_TEST(eventually([&] {
    signal(SIGTERM);
    signal(SIGINT);
    return process->ending().has_value();
  }));
  BOOST_TEST(exit_status() == 0);
}

BOOST_AUTO_TEST_CASE(sigterm_in_a_cut_locks_the_latch_and_tells_the_sender) {
  Client sender = start();
  BOOST_TEST(sender.stream("M3 S1000\nG1 X400 F600\n") == 2);
  BOOST_REQUIRE(eventually([&] { return has(steps_of(text_of("dump"), x_axis), ">"); }));
  signal(SIGTERM);
  BOOST_TEST(exit_status() == 0);
  BOOST_TEST(sender.is_closed_by_peer());
  BOOST_TEST(has(sender.heard(), "laser disarmed"));
  BOOST_TEST(text_of("latch").ends_with("\nlock\n"));
  BOOST_TEST(gfpulse({"check", "dump"}) == 0, text_of("verdict"));
}

BOOST_AUTO_TEST_CASE(with_no_variables_it_writes_only_a_changed_setting) {
  variables.clear();
  const auto files = [&] { return std::distance(std::filesystem::directory_iterator(folder.path()), {}); };
  Client sender = start();
  BOOST_TEST(sender.command("G0 X1") == "ok");
  sender.await_status("<Idle|MPos:0.99");
  BOOST_TEST(files() == 2);
  BOOST_TEST(text_of("errors").empty());
  BOOST_TEST(sender.command("$110=9000") == "ok");
  BOOST_TEST(stop() == 0);
  BOOST_TEST((files() == 3 && exists(folder / "EEPROM.DAT")));
}

BOOST_AUTO_TEST_CASE(a_kill_at_any_moment_keeps_the_store) {
  Client sender = start();
  BOOST_REQUIRE(sender.command("$111=7000") == "ok");
  for (int round = 1; round <= 12; ++round) {
    BOOST_REQUIRE(sender.command(fmt::format("$110={}", 100 * round)) == "ok");
    for (int step = 1; step < 50; ++step) {
      sender.send(fmt::format("$110={}\n", 100 * round + step));
    }
    std::this_thread::sleep_for(std::chrono::microseconds(170 * round));
    sender = start();
    sender.send("$110\n$111\n");
    BOOST_TEST(std::stoi(sender.await("$110=").substr(5)) / 100 == round);
    BOOST_TEST(sender.await("$111=") == "$111=7000.000");
    sender.await("ok");
  }
}

BOOST_AUTO_TEST_CASE(a_store_that_cannot_be_read_is_not_overwritten) {
  const std::string huge(std::size_t{2} << 20, 'x');
  write("EEPROM.DAT", huge);
  BOOST_TEST(start().command("$110=9000") == "ok");
  BOOST_TEST(stop() == 0);
  BOOST_TEST((text_of("EEPROM.DAT") == huge));
  Client again = start();
  again.send("$110\n");
  BOOST_TEST(again.await("$110=") == "$110=9000.000");
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_FIXTURE_TEST_SUITE(logging, Rig)

BOOST_AUTO_TEST_CASE(syslog_gets_datagrams_of_the_wanted_levels) {
  const posix::Descriptor syslog(::socket(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK, 0));
  sockaddr_un address{.sun_family = AF_UNIX};
  (folder / "log").native().copy(address.sun_path, sizeof address.sun_path - 1);
  BOOST_REQUIRE(::bind(syslog.get(), reinterpret_cast<sockaddr*>(&address), sizeof address) == 0);
  write("log.conf", "log_grblhal_disk = error\nlog_grblhal_remote = warning\n");
  variables.insert(
      {{"FFLOG_SOCK", folder / "log"}, {"FFLOG_CONF", folder / "log.conf"}, {"GFSINK_RATE", "1\x1b"}});
  start();

  std::array<char, 1024> bytes{};
  BOOST_REQUIRE(::read(syslog.get(), bytes.data(), bytes.size() - 1) > 0);
  const std::string datagram = bytes.data();
  std::tm stamp{};
  const char* rest = ::strptime(datagram.c_str(), "<28>%b %e %H:%M:%S", &stamp);
  BOOST_REQUIRE_MESSAGE(rest, datagram);
  BOOST_TEST(std::string_view(rest).starts_with(fmt::format(" grblhal[{}]: GFSINK_RATE", process->id())));
  BOOST_TEST(text_of("errors").starts_with("grblhal: GFSINK_RATE"));
  BOOST_TEST(!has(text_of("errors"), "\x1b"));
}

BOOST_AUTO_TEST_CASE(a_full_stderr_pipe_holds_nothing_up) {
  BOOST_REQUIRE(::mkfifo((folder / "errors").c_str(), 0600) == 0);
  const posix::Descriptor pipe = posix::open_file(folder / "errors", O_RDWR | O_NONBLOCK);
  const std::string filler(4096, 'x');
  while (::write(pipe.get(), filler.data(), filler.size()) > 0) {
  }
  variables["FFLOG_LEVEL"] = "debug";
  BOOST_TEST(start().command("G0 X1") == "ok");
  BOOST_TEST(stop() == 0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace gfpulse::live
