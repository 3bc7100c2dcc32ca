// The built-in drills that `--connect` would run may meet a real machine.
#include <boost/test/unit_test.hpp>
#include <regex>

#include "bench/drill/record/trace.hpp"
#include "outcomes.hpp"

namespace gfpulse::tests {
namespace {

std::vector<drill::Drill> drills_for_a_machine() {
  const drill::Abilities abilities = drill::connect_target({.dump = "dump"}).abilities;
  std::vector<drill::Drill> drills = drill::built_in_drills();
  std::erase_if(drills, [&](const drill::Drill& each) { return (each.needs & ~abilities) != 0; });
  BOOST_TEST_REQUIRE(!drills.empty());
  return drills;
}

void check_no_step_has(const std::regex& pattern) {
  for (const drill::Drill& each : drills_for_a_machine()) {
    for (const drill::Statement& statement : each.statements) {
      BOOST_TEST((statement.step == nullptr || !std::regex_search(statement.text, pattern)),
                 each.id << ": " << statement.text);
    }
  }
}

BOOST_AUTO_TEST_CASE(no_built_in_drill_changes_what_a_machine_stores) {
  check_no_step_has(std::regex(R"(\$(\d+|N\d|I|RST)=|\b(G10|G28\.1|G30\.1|G65|M103)\b)"));
}

// A move that the drill means to interrupt runs to its end if the bench goes away.
BOOST_AUTO_TEST_CASE(no_built_in_drill_sends_a_head_further_than_100_mm_at_once) {
  check_no_step_has(std::regex(R"([XY](?!100\b)\d{3})"));
}

BOOST_AUTO_TEST_CASE(no_built_in_drill_takes_a_head_to_the_left_or_the_back_of_its_start) {
  for (const drill::Drill& each : drills_for_a_machine()) {
    drill::Trace trace;
    trace.catch_up(run_drill(each, drill::virtual_target()).record.lives.at(0).stream);
    const auto is_behind = [](const drill::Stand& stand) {
      return stand.moved[x_axis] < 0 || stand.moved[y_axis] < 0;
    };
    BOOST_TEST(std::ranges::none_of(trace.stands(), is_behind), each.id);
  }
}

}  // namespace
}  // namespace gfpulse::tests
