#include <fcntl.h>
#include <pty.h>

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <thread>
#include <utility>

#include "rig/rig.hpp"

namespace gfpulse::live {
namespace {

// Far more than the input holds, ending in a line with no line end.
std::string long_job() {
  std::string job;
  for (int line = 0; line < 3000; ++line) {
    job += "G91 G1 X0.0046875 F12000\n";
  }
  return job + "G1 Y0.15";
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(console, Rig)

BOOST_AUTO_TEST_CASE(a_plain_file_runs_whole_and_its_end_does_not_end_the_process) {
  write("job", long_job());
  launch({}, posix::open_file(folder / "job", O_RDONLY).get());
  BOOST_TEST(eventually([&] { return steps_of(text_of("dump"), y_axis).size() == 32; }));
  BOOST_TEST(!process->ending());
  BOOST_TEST(stop() == 0);
  BOOST_TEST(steps_of(text_of("dump"), x_axis).size() == 3000);
  BOOST_TEST(!has(text_of("output"), "overrun"));
}

BOOST_AUTO_TEST_CASE(a_pipe_waits_for_a_slow_reader_and_loses_nothing) {
  posix::Pipe output = posix::open_pipe();
  ::fcntl(output.reader.get(), F_SETPIPE_SZ, 4096);
  Client reader{std::move(output.reader)};
  std::string job = "$C\n";
  for (int line = 0; line < 5000; ++line) {
    job += "G0 X1\n";
  }
  write("job", job + "$I\n");
  launch({}, posix::open_file(folder / "job", O_RDONLY).get(), std::exchange(output.writer, {}).get());
  std::this_thread::sleep_for(milliseconds(200));
  reader.await("[VER:");
  const std::string_view replies = std::string_view(reader.heard()).substr(0, reader.heard().find("[VER:"));
  BOOST_TEST(std::ranges::count(replies.substr(replies.find("ok")), 'k') == 5001);
}

BOOST_AUTO_TEST_CASE(a_terminal_gives_single_keys_and_is_restored_after_0x06) {
  int near = -1;
  int far = -1;
  BOOST_REQUIRE(::openpty(&near, &far, nullptr, nullptr, nullptr) == 0);
  Client keyboard{posix::Descriptor(near)};
  const posix::Descriptor terminal(far);
  const auto edits_and_echoes = [&] {
    termios keys{};
    return ::tcgetattr(far, &keys) == 0 && (keys.c_lflag & ICANON) != 0 && (keys.c_lflag & ECHO) != 0;
  };
  launch({}, far, far);
  keyboard.await("GrblHAL");
  BOOST_TEST(!edits_and_echoes());
  BOOST_TEST(keyboard.status().starts_with("<Idle|"));

  keyboard.send("\x06");
  BOOST_TEST(exit_status() == 0);
  BOOST_TEST(edits_and_echoes());
  BOOST_TEST((::fcntl(far, F_GETFL) & O_NONBLOCK) == 0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace gfpulse::live
