#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <random>

#include "rig/rig.hpp"

namespace gfpulse::live {
namespace {

struct AbusedRig : Rig {
  Client start_cutting() {
    Client sender = start();
    BOOST_REQUIRE(sender.stream("M3 S1000\nG1 X400 F600\n") == 2);
    BOOST_REQUIRE(eventually([&] { return has(x_steps(), ">"); }));
    return sender;
  }

  std::string x_steps() const { return steps_of(text_of("dump"), x_axis); }

  // After a reset it moves, and all that it has shipped is a sound stream.
  void check_recovery() {
    Client sender = connect();
    sender.send("\x18");
    sender.await("GrblHAL");
    sender.command("$X");
    const std::size_t before = steps_of(text_of("dump"), y_axis).size();
    BOOST_TEST(sender.command("G21 G91 G0 Y0.15") == "ok");
    BOOST_TEST(eventually([&] { return steps_of(text_of("dump"), y_axis).size() == before + 32; }));
    BOOST_TEST(stop() == 0);
    BOOST_TEST(gfpulse({"check", "dump"}) == 0, text_of("verdict"));
  }

  // The cut is held, and its last steps were dark.
  void check_held_dark() {
    connect().await_status("<Hold:0");
    BOOST_TEST(text_of("latch") == "unlock\nlock\n");
    BOOST_TEST(eventually([&] { return x_steps().ends_with('+'); }));
    BOOST_TEST(!has(x_steps().substr(x_steps().find('>')), "+>"));
  }

  void limit_file_size(rlim_t bytes) const {
    const rlimit limit{bytes, RLIM_INFINITY};
    BOOST_REQUIRE(::prlimit(process->id(), RLIMIT_FSIZE, &limit, nullptr) == 0);
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(abuse, AbusedRig)

BOOST_AUTO_TEST_CASE(binary_junk_fires_nothing) {
  std::mt19937 random(1);
  Client sender = start();
  for (int round = 0; round < 100; ++round) {
    std::string junk(random() % 1500, '\0');
    std::ranges::generate(junk, [&] { return static_cast<char>(random()); });
    // Single-block mode is the operator's switch: it outlives a reset, and would hold the move of the
    // recovery.
    std::erase(junk, '\x89');
    BOOST_REQUIRE(sender.send(junk));
    connect_port().send(junk);
    sender.send("\n");
    sender.status();
  }
  BOOST_TEST(text_of("latch").empty());
  check_recovery();
}

BOOST_AUTO_TEST_CASE(one_write_past_the_input_buffer_is_an_overrun) {
  Client sender = start();
  std::string flood;
  while (flood.size() < 1200) {
    flood += "G1 X1 F60\n";
  }
  sender.send(flood);
  sender.await("RX overrun");
  sender.await_status("<Alarm");
  check_recovery();
}

BOOST_AUTO_TEST_CASE(a_flood_in_a_cut_aborts_it_aloud) {
  Client sender = start_cutting();
  std::string flood;
  while (flood.size() < 100'000) {
    flood += "G1 X400 Y100\n";
  }
  sender.send(flood);
  sender.await("RX overrun");
  sender.await_status("<Alarm");
  BOOST_TEST(text_of("latch").ends_with("\nlock\n"));
  BOOST_TEST(steps_of(text_of("dump"), y_axis).empty());
  check_recovery();
}

BOOST_AUTO_TEST_CASE(a_sender_that_never_reads_is_dropped_and_its_cut_held) {
  const Client deaf = start_cutting();
  BOOST_TEST(eventually([&] { return !deaf.send(std::string(200, '?')); }));
  check_held_dark();
  check_recovery();
}

BOOST_AUTO_TEST_CASE(a_reconnect_storm_holds_the_cut_dark) {
  const Client sender = start_cutting();
  for (int round = 0; round < 500; ++round) {
    BOOST_REQUIRE(Client::to_port(port));
  }
  check_held_dark();
  BOOST_TEST(
      std::distance(std::filesystem::directory_iterator(fmt::format("/proc/{}/fd", process->id())), {}) < 25);
  check_recovery();
}

BOOST_AUTO_TEST_CASE(nothing_in_an_http_request_is_run) {
  Client browser = start();
  browser.send("POST / HTTP/1.1\r\nHost: localhost\r\n\r\n\nM3 S1000\nG1 X5 F600\n");
  BOOST_TEST(browser.is_closed_by_peer());
  BOOST_TEST(connect().status().starts_with("<Idle|MPos:0.000,"));
  BOOST_TEST((text_of("latch").empty() && x_steps().empty()));
  check_recovery();
}

BOOST_AUTO_TEST_CASE(byte_0x06_over_tcp_does_not_end_the_process) {
  Client sender = start();
  sender.send("\x06");
  BOOST_TEST(sender.command("G4 P0.05") == "ok");
  BOOST_TEST(!process->ending());
}

BOOST_AUTO_TEST_CASE(a_full_disk_under_the_dump_is_an_error_and_the_job_goes_on) {
  variables["GFSINK_DUMP"] = "/dev/full";
  Client sender = start();
  BOOST_TEST(sender.command("G0 X3") == "ok");
  sender.await_status("<Idle|MPos:3.000");
  BOOST_TEST(has(text_of("errors"), "/dev/full is incomplete"));
  BOOST_TEST(stop() == 2);
}

BOOST_AUTO_TEST_CASE(a_full_disk_under_the_settings_is_told_and_keeps_the_old_store) {
  Client sender = start();
  BOOST_TEST(sender.command("$110=9000") == "ok");
  const std::string store = text_of("EEPROM.DAT");
  BOOST_REQUIRE(!store.empty());

  limit_file_size(store.size() / 2);
  const std::size_t before = sender.heard().size();
  const std::string reply = sender.command("$110=8000");
  BOOST_TEST((reply != "ok" || has(sender.heard().substr(before), "[MSG:Warning")));
  BOOST_TEST(text_of("EEPROM.DAT") == store);

  limit_file_size(RLIM_INFINITY);
  BOOST_TEST(sender.command("$110=7000") == "ok");
  BOOST_TEST(has(text_of("EEPROM.DAT"), "7000"));
  check_recovery();
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace gfpulse::live
