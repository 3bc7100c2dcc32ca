#include "fixture.hpp"

#include <fmt/format.h>

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <numbers>

namespace gfpulse::gcode {
namespace {

constexpr std::string_view line_separator = " / ";

double rounded(double value) { return std::round(value * 1e4) / 1e4 + 0.0; }

struct Notation {
  static std::string feed(const Travel& travel) {
    return travel.kind == Travel::Kind::rapid ? "" : fmt::format(" F{}", rounded(travel.feed_mm_min));
  }
  static std::string on_off(std::optional<bool> on) { return on ? fmt::format("{:d}", *on) : "-"; }
  static std::string word(char letter, std::optional<double> value) {
    return value ? fmt::format(" {}{}", letter, *value) : "";
  }

  std::string operator()(const Move& move) const {
    constexpr std::array kinds{"rapid", "cut", "feed", "jog"};
    return fmt::format("{} {}{}", kinds[static_cast<std::size_t>(move.travel.kind)], text_of(move.target),
                       feed(move.travel));
  }
  std::string operator()(const Arc& arc) const {
    return fmt::format("arc {} about {} by {}{}", text_of(arc.target), text_of(arc.centre),
                       rounded(arc.sweep_rad * 180 / std::numbers::pi), feed(arc.travel));
  }
  std::string operator()(const SetLaser& set) const {
    constexpr std::array modes{"off", "constant", "dynamic"};
    return fmt::format("laser {}{}", modes[static_cast<std::size_t>(set.laser)], set.changed ? "" : " still");
  }
  std::string operator()(const Dwell& dwell) const { return fmt::format("dwell {}", dwell.seconds); }
  std::string operator()(const SetCoolant& set) const { return "flood " + on_off(set.flood); }
  std::string operator()(const Pause& pause) const { return pause.optional ? "optional pause" : "pause"; }
  std::string operator()(const ProgramEnd& /*end*/) const { return "end"; }
  std::string operator()(const Message& message) const { return "say " + message.text; }
  std::string operator()(const OffsetsChanged& change) const { return change.stored ? "store" : "offsets"; }
  std::string operator()(const EnableOverrides& enable) const {
    return "overrides " + on_off(enable.feed) + on_off(enable.power);
  }
  std::string operator()(const WriteSetting& write) const {
    return fmt::format("${}={}", write.setting, write.value);
  }
  std::string operator()(const ReloadLaserKeys& /*reload*/) const { return "reload"; }
  std::string operator()(const SetTray& tray) const { return tray.out ? "tray out" : "tray in"; }
  std::string operator()(const PackageCode& package) const {
    return fmt::format("M{}", package.code) + word('P', package.p) + word('Q', package.q) +
           word('R', package.r);
  }
};

// Runs all but the last line, and returns that one.
std::string_view lead_up(Fixture& fixture, std::string_view program) {
  const std::size_t last = program.rfind(line_separator);
  if (last == std::string_view::npos) {
    return program;
  }
  fixture.actions(program.substr(0, last));
  return program.substr(last + line_separator.size());
}

}  // namespace

std::string text_of(const Point& point) {
  return fmt::format("{},{},{}", rounded(point[x_axis]), rounded(point[y_axis]), rounded(point[z_axis]));
}

std::vector<Action> Fixture::actions(std::string_view program) {
  const std::string_view line = lead_up(*this, program);
  std::vector<Action> out;
  if (interpreter.run(line, out) != Error::none) {
    BOOST_FAIL(line << ": " << interpreter.explain(line));
  }
  return out;
}

std::string Fixture::run(std::string_view program) {
  std::string text;
  for (const Action& action : actions(program)) {
    text += text.empty() ? "" : "; ";
    text += std::visit(Notation{}, action);
  }
  return text;
}

int Fixture::answer(std::string_view program) {
  std::vector<Action> out;
  return number(interpreter.run(lead_up(*this, program), out));
}

std::string Fixture::position() const { return text_of(state().position); }

void expect_answers(std::initializer_list<Answer> answers) {
  for (const Answer& expected : answers) {
    const int given = Fixture{}.answer(expected.program);
    BOOST_TEST(given == expected.number,
               expected.program << " gave " << given << ", not " << expected.number);
  }
}

}  // namespace gfpulse::gcode
