#include "controller/host/posix/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <array>
#include <boost/test/unit_test.hpp>

namespace gfpulse::posix {
namespace {

auto fails_with(int error, const std::filesystem::path& path) {
  return [=](const std::system_error& thrown) {
    return thrown.code().value() == error && std::string_view(thrown.what()).starts_with(path.string());
  };
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(files, ScratchFolder)

BOOST_AUTO_TEST_CASE(a_reader_of_the_old_text_keeps_it_whole) {
  replace_file(path() / "store", "old");
  const Descriptor reader = open_file(path() / "store", O_RDONLY);
  replace_file(path() / "store", "newer", Survives::power_cut);

  BOOST_TEST(read_file("/proc/self/fd/" + std::to_string(reader.get())) == "old");
  BOOST_TEST(read_file(path() / "store") == "newer");
  BOOST_TEST(std::distance(std::filesystem::directory_iterator(path()), {}) == 1);
}

BOOST_AUTO_TEST_CASE(a_full_disk_leaves_the_old_text) {
  replace_file(path() / "store", "old");
  std::filesystem::create_symlink("/dev/full", path() / "store.tmp");
  BOOST_CHECK_EXCEPTION(replace_file(path() / "store", "new"), std::system_error,
                        fails_with(ENOSPC, path() / "store"));
  BOOST_TEST(read_file(path() / "store") == "old");
}

BOOST_AUTO_TEST_CASE(a_link_and_a_pipe_stay_what_they_are) {
  replace_file(path() / "real", "old");
  std::filesystem::create_symlink("real", path() / "link");
  replace_file(path() / "link", "new");
  BOOST_TEST(read_file(path() / "real") == "new");

  BOOST_REQUIRE(::mkfifo((path() / "pipe").c_str(), 0600) == 0);
  const Descriptor reader = open_file(path() / "pipe", O_RDONLY | O_NONBLOCK);
  replace_file(path() / "pipe", "text");
  std::array<char, 8> received{};
  BOOST_TEST(::read(reader.get(), received.data(), received.size()) == 4);
}

BOOST_AUTO_TEST_CASE(a_link_to_a_file_that_is_yet_to_be_made_is_followed) {
  create_directory(path() / "data");
  std::filesystem::create_symlink("data/store", path() / "link");
  replace_file(path() / "link", "first", Survives::power_cut);
  BOOST_TEST(is_symlink(path() / "link"));
  BOOST_TEST(read_file_if_present(path() / "data/store").value_or("") == "first");
}

BOOST_AUTO_TEST_CASE(a_link_to_our_standard_error_keeps_what_is_printed_before_and_after) {
  std::filesystem::create_symlink("/proc/self/fd/2", path() / "stderr");
  const Descriptor log = open_file(path() / "log", O_WRONLY | O_CREAT);
  const Descriptor own_errors(::dup(STDERR_FILENO));
  ::dup2(log.get(), STDERR_FILENO);
  write_all(STDERR_FILENO, "before ", "log");
  replace_file(path() / "stderr", "report");
  write_all(STDERR_FILENO, " after", "log");
  ::dup2(own_errors.get(), STDERR_FILENO);
  BOOST_TEST(read_file(path() / "log") == "before report after");
}

BOOST_AUTO_TEST_CASE(only_a_missing_file_reads_as_absent) {
  BOOST_TEST(!read_file_if_present(path() / "none"));
  BOOST_CHECK_EXCEPTION(read_file(path() / "none"), std::system_error, fails_with(ENOENT, path() / "none"));
  BOOST_CHECK_EXCEPTION(read_file_if_present(path()), std::system_error, fails_with(EISDIR, path()));
}

BOOST_AUTO_TEST_CASE(the_size_limit_holds_for_files_and_for_endless_input) {
  replace_file(path() / "five", "12345");
  BOOST_TEST(read_file(path() / "five", 5) == "12345");
  BOOST_CHECK_EXCEPTION(read_file(path() / "five", 4), std::system_error, fails_with(EFBIG, path() / "five"));
  BOOST_CHECK_EXCEPTION(read_file("/dev/zero", 100'000), std::system_error, fails_with(EFBIG, "/dev/zero"));
}

BOOST_AUTO_TEST_CASE(removing_twice_is_no_error) {
  replace_file(path() / "marker", "out\n");
  remove_file(path() / "marker", Survives::power_cut);
  remove_file(path() / "marker");
  BOOST_TEST(!exists(path() / "marker"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace gfpulse::posix
