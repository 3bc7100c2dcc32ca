#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cmath>

#include "controller/gcode/chords.hpp"
#include "fixture.hpp"
#include "property.hpp"

namespace gfpulse::gcode {
namespace {

BOOST_FIXTURE_TEST_SUITE(properties, Fixture)

// A command that works by itself, then words that may bend or break it.
rc::Gen<std::string> any_line() {
  const auto command = rc::gen::element<std::string>(
      "", "G0", "G1 F90", "G2 I3 F90", "G3 X4 R50 F90", "G5 I1 J2 P3 Q4 F90", "G5.1 I1 J2 F90",
      "G81 Z-1 R1 F90", "G73 Z-1 R1 Q.5 F90", "G89 Z-1 R1 P1 F90", "G4 P1", "G10 L2 P2 X3", "G10 L20 Y1",
      "G28", "G30.1", "G92 X1", "G92.2", "G43.1 Z1", "G51 X2 Y-2", "G65 P1 Q11 S1", "M103 P1", "M2");
  const auto mode =
      rc::gen::element<std::string>("G17", "G18", "G20", "G21", "G53", "G55", "G80", "G90", "G91", "G93",
                                    "G94", "G99", "M3", "M5", "M8", "M49", "(MSG,a)", "G64", ",");
  const auto value = rc::gen::apply(
      std::plus<>{},
      rc::gen::element<std::string>("X", "Y", "X", "Y", "Z", "F", "S", "I", "L", "P", "Q", "R", "T"),
      rc::gen::element<std::string>("0", "1", "2.5", "-7", ".0000001", "99999", "-999999999", ""));
  const auto words = rc::gen::resize(
      3, rc::gen::container<std::vector<std::string>>(rc::gen::resize(100, rc::gen::oneOf(mode, value))));
  return rc::gen::apply(
      [](std::string line, const std::vector<std::string>& more) {
        for (const std::string& word : more) {
          line += ' ' + word;
        }
        return line;
      },
      command, words);
}

std::vector<std::string> any_job() { return *rc::gen::container<std::vector<std::string>>(any_line()); }

BOOST_AUTO_TEST_CASE(a_refused_line_changes_nothing_and_has_a_reason) {
  int refused = 0;
  int accepted = 0;
  tests::check_property(200, [&] {
    Interpreter subject;
    for (const std::string& line : any_job()) {
      const State before = subject.state();
      const std::string reason = subject.explain(line);
      std::vector<Action> out;
      const bool ok = subject.run(line, out) == Error::none;
      ++(ok ? accepted : refused);
      RC_ASSERT(reason.empty() == ok);
      RC_ASSERT(ok || (out.empty() && subject.state() == before));
    }
  });
  BOOST_TEST(std::min(refused, accepted) > 2000);
}

void follow(const Point& target, const Travel& travel, Point& head) {
  RC_ASSERT(std::ranges::all_of(target, [](double mm) { return std::abs(mm) <= max_coordinate_mm; }));
  RC_ASSERT(travel.kind == Travel::Kind::rapid ||
            (travel.feed_mm_min > 0 && std::isfinite(travel.feed_mm_min)));
  head = target;
}

BOOST_AUTO_TEST_CASE(the_actions_lead_to_the_position_and_keep_to_the_limits) {
  tests::check_property(200, [] {
    Interpreter subject;
    Point head{};
    for (const std::string& line : any_job()) {
      std::vector<Action> out;
      std::ignore = subject.run(line, out);
      RC_ASSERT(out.size() < 20'000U);
      for (const Action& action : out) {
        if (const auto* move = std::get_if<Move>(&action)) {
          follow(move->target, move->travel, head);
        } else if (const auto* arc = std::get_if<Arc>(&action)) {
          RC_ASSERT(arc->start == head);
          for (Chords chords(*arc, 1); const std::optional<Point> point = chords.next();) {
            follow(*point, arc->travel, head);
          }
        }
      }
      RC_ASSERT(subject.state().position == head);
    }
  });
}

BOOST_AUTO_TEST_CASE(a_comment_may_hold_any_bytes) {
  tests::check_property(200, [] {
    std::string comment = *rc::gen::arbitrary<std::string>();
    std::erase(comment, ')');
    Fixture fixture;
    std::vector<Action> out;
    RC_ASSERT(fixture.interpreter.run("X1 (-" + comment + ") Y2 ;" + comment, out) == Error::none);
    RC_ASSERT(fixture.position() == "1,2,0");
    RC_ASSERT(out.size() == 1U);
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace gfpulse::gcode
