#include "controller/host/flags.hpp"

#include <boost/test/unit_test.hpp>
#include <vector>

namespace gfpulse::host {
namespace {

Flags parsed(std::vector<std::string> words) {
  words.insert(words.begin(), "gfcontroller");
  std::vector<char*> arguments;
  arguments.reserve(words.size());
  for (std::string& word : words) {
    arguments.push_back(word.data());
  }
  return parse_flags(arguments);
}

std::string refusal_of(const std::vector<std::string>& words) {
  try {
    parsed(words);
  } catch (const UsageError& error) {
    return error.what();
  }
  return "accepted";
}

}  // namespace

BOOST_AUTO_TEST_SUITE(flags)

BOOST_AUTO_TEST_CASE(without_flags_the_sender_is_the_console) {
  const Flags flags = parsed({});
  BOOST_TEST((flags.action == Flags::Action::run && !flags.port && !flags.address));
  BOOST_TEST(flags.store == "EEPROM.DAT");
}

BOOST_AUTO_TEST_CASE(the_supervisors_command_line_is_understood) {
  const Flags flags = parsed({"-p", "23", "-e", "/data/forgefirm/EEPROM-glowforge.DAT", "-b", "::1"});
  BOOST_TEST((flags.port == 23 && flags.address == "::1"));
  BOOST_TEST(flags.store == "/data/forgefirm/EEPROM-glowforge.DAT");
}

BOOST_AUTO_TEST_CASE(help_and_version_have_two_spellings) {
  BOOST_TEST(
      (parsed({"-h"}).action == Flags::Action::help && parsed({"--help"}).action == Flags::Action::help));
  BOOST_TEST((parsed({"-v"}).action == Flags::Action::version &&
              parsed({"--version"}).action == Flags::Action::version));
}

BOOST_AUTO_TEST_CASE(the_limits_are_inclusive) {
  BOOST_TEST((parsed({"-p1"}).port == 1 && parsed({"-p", "65535"}).port == 65535));
  BOOST_TEST(parsed({"-e", std::string(127, 'e')}).store.size() == 127);
}

BOOST_AUTO_TEST_CASE(a_refusal_names_the_argument) {
  const std::vector<std::vector<std::string>> bad{
      {"-p", "0"},     {"-p", "65536"}, {"-p", "23x"},
      {"-p", "-1"},    {"-p"},          {"-b", "localhost"},
      {"-b", "127.1"}, {"-e", ""},      {"-e", std::string(128, 'e')},
      {"-x"},          {"--port"},      {"job.gcode"}};
  for (const auto& words : bad) {
    BOOST_TEST(refusal_of(words).find(words[0]) != std::string::npos, words[0] << ": " << refusal_of(words));
  }
  BOOST_TEST(refusal_of({"-p", "23", "stray"}).find("stray") != std::string::npos);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace gfpulse::host
