#include <array>

#include "bench/drill/language/gcode_text.hpp"
#include "bench/drill/language/realtime.hpp"
#include "bench/drill/phrases/vocabulary.hpp"
#include "bench/drill/session/session.hpp"

// What a sender, and a client of the controller port, can do.
namespace gfpulse::drill {
namespace {

void send(Session& session, const Arguments& arguments) { session.send_lines(arguments.list(0)); }

void send_repeatedly(Session& session, const Arguments& arguments) {
  for (std::int64_t i = 0; i < arguments.count(0); ++i) {
    session.send_lines(arguments.list(1));
  }
}

void send_slowly(Session& session, const Arguments& arguments) {
  for (std::int64_t i = 0; i < arguments.count(0); ++i) {
    for (const std::string& line : arguments.list(2)) {
      session.send_lines({&line, 1});
      session.sleep(arguments.time(1));
    }
  }
}

void send_and_rest(Session& session, const Arguments& arguments) {
  static constexpr Condition rest{"rest", [](Session& s, const Arguments&) { return s.at_rest(); }};
  send(session, arguments);
  const Observation observation = session.observe({.condition = &rest, .time = default_wait_time});
  if (!observation.holds) {
    throw Halt("time-out", "the machine did not come to rest: " + observation.seen);
  }
}

void type_bytes(Session& session, std::string_view bytes) {
  if (!code_of(bytes).empty()) {
    session.follower().lose_position(Loss::for_good("lines that were typed"));
  }
  if (asks_for_laser(bytes)) {
    session.journal().note(checks::Moment::Kind::laser_asked);
  }
  session.send_bytes(bytes);
}

void type_repeatedly(Session& session, const Arguments& arguments) {
  std::string bytes;
  for (std::int64_t i = 0; i < arguments.count(0); ++i) {
    bytes += arguments.text(1);
  }
  type_bytes(session, bytes);
}

void send_byte(Session& session, char byte) { session.send_bytes({&byte, 1}); }

void send_realtime(Session& session, const Arguments& arguments) {
  constexpr std::array bytes{realtime::hold, realtime::resume, realtime::reset, realtime::stop,
                             realtime::jog_cancel};
  send_byte(session, bytes.at(arguments.choice(0).index));
}

void send_override(Session& session, char first, const Choice& choice) {
  send_byte(session, static_cast<char>(first + static_cast<int>(choice.index)));
}

void override_feed_or_power(Session& session, const Arguments& arguments) {
  send_override(session, arguments.chose(0, "feed") ? realtime::feed_overrides : realtime::power_overrides,
                arguments.choice(1));
}

void override_rapids(Session& session, const Arguments& arguments) {
  send_override(session, realtime::rapid_overrides, arguments.choice(0));
}

void reconnect(Session& session, const Arguments& /*arguments*/) {
  session.disconnect();
  session.connect();
}

void connect_from_outside(Session& session, const Arguments& /*arguments*/) {
  session.disconnect();
  session.sender().on_connecting();
  session.target().simulator()->connect_from_outside();
  session.sender().on_greeted();
}

void request(Session& session, const Arguments& arguments) {
  const std::string& text = arguments.text(0);
  if (text.starts_with("jog") || text.starts_with("home") || text.starts_with("tray")) {
    session.follower().lose_position(Loss::until_reset("a request on the controller port"));
  }
  session.send_port(text + '\n');
}

void type_on_port(Session& session, const Arguments& arguments) {
  session.follower().lose_position(Loss::for_good("requests that were typed"));
  session.send_port(arguments.text(0));
}

constexpr auto sender_table = std::to_array<Step>({
    {"send job <text>", send},  // The builder has put the file's lines in place of its name.
    {"send <count> times every <time> <lines>", send_slowly},
    {"send <count> times <lines>", send_repeatedly},
    {"send <lines>", send},
    {"run <lines>", send_and_rest},
    {"type <count> times <text>", type_repeatedly},
    {"type <text>",
     [](Session& session, const Arguments& arguments) { type_bytes(session, arguments.text(0)); }},
    {"realtime hold|resume|reset|stop|jog-cancel", send_realtime},
    {"override feed|power 100|+10|-10|+1|-1", override_feed_or_power},
    {"override rapid 100|50|25", override_rapids},
    {"connect", [](Session& session, const Arguments&) { session.connect(); }},
    {"connect from outside", connect_from_outside, can::virtual_time},
    {"disconnect", [](Session& session, const Arguments&) { session.disconnect(); }},
    {"reconnect", reconnect},
    {"port connect", [](Session& session, const Arguments&) { session.connect_port(); }, can::port},
    {"port disconnect", [](Session& session, const Arguments&) { session.disconnect_port(); }, can::port},
    {"port type <text>", type_on_port, can::port},
    {"port <rest>", request, can::port},
    {"wait <time>", [](Session& session, const Arguments& arguments) { session.sleep(arguments.time(0)); }},
    {"remember position",
     [](Session& session, const Arguments&) { session.remembered_position = session.position(); }},
    {"section <text>",
     [](Session& session, const Arguments& arguments) { session.section().begin(arguments.text(0)); }, 0,
     Step::Kind::staging},
});

}  // namespace

std::span<const Step> sender_steps() { return sender_table; }

}  // namespace gfpulse::drill
