#include <fmt/core.h>

#include <array>
#include <cmath>

#include "bench/drill/phrases/vocabulary.hpp"
#include "bench/drill/session/session.hpp"
#include "sink/pulse/tally.hpp"

// Conditions on how things stand now.
namespace gfpulse::drill {
namespace {

constexpr double position_tolerance_mm = 0.01;
constexpr double last_digit_mm = 0.001;  // Of a status report.

Observation is_in_state(Session& session, const Arguments& arguments) {
  const Status& status = session.status();
  return {status.is(arguments.text(0)), status.text};
}

Observation status_shows(Session& session, const Arguments& arguments) {
  const Status& status = session.status();
  return {matches(arguments.text(0), status.text), status.text};
}

Observation status_lacks(Session& session, const Arguments& arguments) {
  const Observation shown = status_shows(session, arguments);
  return {!shown.holds, shown.seen};
}

Observation is_near(Session& session, const Where& where, double tolerance_mm) {
  const Point position = session.position();
  bool near = true;
  for (const Axis axis : all_axes) {
    near = near && std::abs(position[axis] - where[axis].value_or(position[axis])) <= tolerance_mm + 1e-9;
  }
  return {near, session.sender().status().text};
}

Observation is_at(Session& session, const Arguments& arguments) {
  return is_near(session, arguments.where(0),
                 arguments.values.size() > 1 ? arguments.number(1) : position_tolerance_mm);
}

Observation is_as_remembered(Session& session, const Arguments& /*arguments*/) {
  const Point& remembered = session.remembered_position;
  return is_near(session, {remembered[x_axis], remembered[y_axis], remembered[z_axis]}, last_digit_mm);
}

Observation is_as_shipped(Session& session, const Arguments& /*arguments*/) {
  const Status& status = session.status();
  const Life& life = session.journal().life();
  const config::Mechanics& mechanics = life.setup.mechanics;
  const Point shipped = life.setup.position_mm(pulse::tally(life.stream).net_steps);
  return {mechanics.to_steps(status.position) == mechanics.to_steps(shipped),
          fmt::format("{}, and the stream ends at X{:.3f} Y{:.3f} Z{:.3f}", status.text, shipped[x_axis],
                      shipped[y_axis], shipped[z_axis])};
}

Observation coordinate_is(Session& session, const Arguments& arguments) {
  return measured(session.position()[arguments.axis(0)], arguments.range(1));
}

Observation latest_is(Session& session, std::optional<std::size_t> index, const std::string& pattern) {
  if (!index) {
    return {false, "there was none"};
  }
  Event& event = session.journal().record().events.at(*index);
  const bool fits = matches(pattern, event.text);
  event.expected = event.expected || fits;
  return {fits, event.text};
}

Observation reply_is(Session& session, const Arguments& arguments) {
  if (const std::size_t unanswered = session.follower().unanswered(); unanswered > 0) {
    return {false, fmt::format("{} lines are unanswered", unanswered)};
  }
  return latest_is(session, session.sender().last_reply(), '^' + arguments.text(0) + '$');
}

Observation unanswered_is(Session& session, const Arguments& arguments) {
  return measured(static_cast<double>(session.follower().unanswered()), arguments.range(0));
}

Observation port_answers(Session& session, const Arguments& arguments) {
  if (session.port().awaits_reply()) {
    return {false, "the request is unanswered"};
  }
  return latest_is(session, session.port().last_reply(), arguments.text(0));
}

Observation port_state_shows(Session& session, const Arguments& arguments) {
  session.ask_port_state();
  return port_answers(session, arguments);
}

Observation file_exists(Session& session, const Arguments& arguments) {
  const bool exists = session.target().read_file(arguments.file(0)).has_value();
  return {exists == arguments.chose(1, "exists"), exists ? "it exists" : "it is missing"};
}

Observation file_holds(Session& session, const Arguments& arguments) {
  const auto text = session.target().read_file(arguments.file(0));
  return {text && matches(arguments.text(2), *text) == arguments.chose(1, "holds"),
          text ? text->substr(0, 1000) : "it is missing"};
}

Observation is_running(Session& session, const Arguments& /*arguments*/) {
  return {session.journal().running(), "it has ended"};
}

Observation device_latch_is(Session& session, const Arguments& arguments) {
  const bool locked = session.target().model()->locked();
  return {locked == arguments.chose(0, "locked"), locked ? "it is locked" : "it is unlocked"};
}

Observation device_state_is(Session& session, const Arguments& arguments) {
  const std::string state(sink::name_of(session.target().model()->true_state()));
  return {arguments.chose(0, state), "it is " + state};
}

Observation device_value_is(Session& session, const Arguments& arguments) {
  const auto attribute = sink::attribute_at(arguments.text(0));
  if (!attribute) {
    throw Halt("precondition", "the device has no such attribute");
  }
  return measured(static_cast<double>(session.target().model()->value_of(*attribute)), arguments.range(1));
}

constexpr auto status_table = std::to_array<Condition>({
    {"rest", [](Session& session, const Arguments&) { return session.at_rest(); }},
    {"state <text>", is_in_state},
    {"status <pattern>", status_shows},
    {"status lacks <pattern>", status_lacks},
    {"position <axes>", is_at},
    {"position <axes> +- <number>", is_at},
    {"position as remembered", is_as_remembered},
    {"position as shipped", is_as_shipped, can::stream},
    {"X|Y|Z is <range>", coordinate_is},
    {"reply <pattern>", reply_is},
    {"unanswered lines are <range>", unanswered_is},
    {"port answers <pattern>", port_answers, can::port},
    {"port state <pattern>", port_state_shows, can::port},
    {"file <file> exists|missing", file_exists, can::process},
    {"file <file> holds|lacks <pattern>", file_holds, can::process},
    {"running", is_running, can::process},
    {"device is locked|unlocked", device_latch_is, can::model},
    {"device is disabled|idle|running|underrun|fault", device_state_is, can::model},
    {"device <text> is <range>", device_value_is, can::model},
});

}  // namespace

std::span<const Condition> status_conditions() { return status_table; }

}  // namespace gfpulse::drill
