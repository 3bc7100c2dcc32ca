#include "controller/host/posix/process.hpp"

#include <fcntl.h>

#include <boost/test/unit_test.hpp>
#include <csignal>

#include "controller/host/posix/files.hpp"

namespace gfpulse::posix {

constexpr std::chrono::seconds patience{10};

BOOST_FIXTURE_TEST_SUITE(process, ScratchFolder)

BOOST_AUTO_TEST_CASE(a_child_gets_its_folder_variables_and_output) {
  const Descriptor output = open_file(path() / "output", O_WRONLY | O_CREAT);
  const Process child({.arguments = {"sh", "-c", "echo $WORD $HOME *; exit 3"},
                       .environment = {{"WORD", "hello"}},
                       .folder = path(),
                       .output = output.get()});
  BOOST_TEST((child.ending(patience).value().status == 3));
  BOOST_TEST(read_file(path() / "output") == "hello output\n");
}

BOOST_AUTO_TEST_CASE(only_the_named_descriptors_are_inherited) {
  const Descriptor named = open_file("/dev/null", O_RDONLY);
  const Descriptor other(::dup(named.get()));
  const Process child({.arguments = {"sh", "-c", "test -e /dev/fd/$0 && ! test -e /dev/fd/$1",
                                     std::to_string(named.get()), std::to_string(other.get())},
                       .inherited = {named.get()}});
  BOOST_TEST(child.ending(patience).value().succeeded());
}

BOOST_AUTO_TEST_CASE(a_missing_program_is_an_error) {
  BOOST_CHECK_THROW(Process({.arguments = {path() / "none"}}), std::system_error);
}

BOOST_AUTO_TEST_CASE(a_signal_shows_in_the_ending) {
  const Process child({.arguments = {"sleep", "60"}});
  BOOST_TEST(!child.ending());
  child.signal_group(SIGTERM);
  BOOST_TEST((child.ending(patience).value().signal == SIGTERM));
}

BOOST_AUTO_TEST_CASE(the_status_is_known_although_we_were_started_with_sigchld_ignored) {
  std::signal(SIGCHLD, SIG_IGN);
  const Process child({.arguments = {"sh", "-c", "exit 3"}});
  BOOST_TEST((child.ending(patience).value().status == 3));
}

BOOST_AUTO_TEST_CASE(no_grandchild_outlives_the_object) {
  Pipe output = open_pipe();
  {
    const Descriptor writer = std::move(output.writer);
    const Process child({.arguments = {"sh", "-c", "(sleep 5; echo survived) &"}, .output = writer.get()});
    BOOST_REQUIRE(child.ending(patience));
  }
  char byte = 0;
  BOOST_TEST(::read(output.reader.get(), &byte, 1) == 0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace gfpulse::posix
