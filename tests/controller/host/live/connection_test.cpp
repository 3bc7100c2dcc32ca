#include <fmt/core.h>

#include <boost/test/unit_test.hpp>

#include "rig/rig.hpp"

// NOLINTNEXTLINE(modernize-concat-nested-namespaces): the inner one is the suite macro's
namespace gfpulse::live {

BOOST_FIXTURE_TEST_SUITE(connection, Rig)

BOOST_AUTO_TEST_CASE(a_new_sender_displaces_the_old_one_and_its_unread_input) {
  Client first = start();
  first.send("G0 X9");
  first.status();
  const std::string heard = first.heard();

  Client second = connect();
  BOOST_TEST(second.heard().starts_with("\r\nGrblHAL 1.1f ['$' or '$HELP' for help]\r\n"));
  BOOST_TEST(first.is_closed_by_peer());
  BOOST_TEST(first.heard() == heard);
  BOOST_TEST(second.command("") == "ok");
  BOOST_TEST(second.status().starts_with("<Idle|MPos:0.000,"));
  BOOST_TEST(eventually([&] { return has(text_of("grbl.state"), R"("peer":"127.0.0.1")"); }));
}

// Every 127.x.x.x address is this machine, and reaches a listener on all interfaces.
BOOST_AUTO_TEST_CASE(the_null_sink_listens_only_where_it_is_told) {
  start();
  BOOST_TEST(!Client::to_port(port, "127.0.0.2"));
  launch({"-p", std::to_string(port), "-b", "127.0.0.2"});
  BOOST_TEST(eventually([&] { return Client::to_port(port, "127.0.0.2").has_value(); }));
  BOOST_TEST(!Client::to_port(port));
}

BOOST_AUTO_TEST_CASE(unarmed_motion_outlives_its_sender) {
  BOOST_TEST(start().command("G0 X15") == "ok");
  BOOST_TEST(eventually([&] { return has(text_of("grbl.state"), R"("connected":false)"); }));
  BOOST_TEST(eventually([&] { return steps_of(text_of("dump"), x_axis).size() == 3200; }));
}

BOOST_AUTO_TEST_CASE(the_port_is_private_and_serves_one_client) {
  using std::filesystem::perms;
  start();
  BOOST_TEST((status(folder / "grbl.ctl").permissions() == (perms::owner_read | perms::owner_write)));
  Client first = connect_port();
  Client second = connect_port();
  second.send("state\n");
  BOOST_TEST(second.is_closed_by_peer());
  BOOST_TEST(second.heard().empty());
  BOOST_TEST(first.command("cancel") == "ok");
}

BOOST_AUTO_TEST_CASE(instant_reconnects_to_the_port_are_all_served) {
  start();
  for (int round = 0; round < 50; ++round) {
    connect_port().send("state\n");
    BOOST_TEST(connect_port().command("no such request") == "error:unknown");
  }
}

BOOST_AUTO_TEST_CASE(a_job_over_tcp_gives_the_steps_and_the_lit_ground_of_gfpulse_run) {
  std::string job = "G21 G90\nG0 X2 Y1\nM3 S1000\nG1 X8 F6000\nG2 X8 Y7 I0 J3\nG1 X2 Y5\nG0 Y8\n";
  for (int pixel = 1; pixel <= 200; ++pixel) {
    job += fmt::format("G1 X{:.1f} S{}\n", 2 + 0.1 * pixel, pixel % 7 < 3 ? 1000 : 0);
  }
  job += "M5\nG0 X0 Y0\nM2\n";
  write("job", job);
  BOOST_REQUIRE_MESSAGE(gfpulse({"run", "job", "--dump", "offline"}) == 0, text_of("verdict"));

  Client sender = start();
  BOOST_TEST(sender.stream(job) == 210);
  sender.await_status("<Idle|MPos:0.000,0.000");
  BOOST_TEST(stop() == 0);
  for (const Axis axis : {x_axis, y_axis}) {
    BOOST_TEST(has(steps_of(text_of("dump"), axis), ">"));
    BOOST_TEST((steps_of(text_of("dump"), axis) == steps_of(text_of("offline"), axis)));
  }
  BOOST_TEST(gfpulse({"check", "dump", "--job", "job"}) == 0, text_of("verdict"));
}

BOOST_AUTO_TEST_CASE(a_toggle_says_which_way_it_went) {
  Client sender = start();
  for (const char* toggle : {"$B\n", "$S\n", "$O\n"}) {
    for (const char* outcome : {"[MSG:Enabled]", "[MSG:Disabled]"}) {
      sender.send(toggle);
      BOOST_TEST(sender.await("[MSG:") == outcome);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace gfpulse::live
