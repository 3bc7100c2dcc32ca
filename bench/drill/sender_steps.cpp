#include <array>

#include "bench/drill/session.hpp"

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
  const Observation observation = session.observe({.condition = &rest, .time = Conversation::patience});
  if (!observation.holds) {
    throw Halt("time-out", "the machine did not come to rest: " + observation.seen);
  }
}

void type_bytes(Session& session, std::string_view bytes) {
  if (!code_of(bytes).empty()) {
    session.heard().note_position_lost({"lines that were typed", true});
  }
  if (asks_for_laser(bytes)) {
    session.heard().note(checks::Moment::Kind::laser_asked);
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

void send_realtime(Session& session, const Arguments& arguments) {
  constexpr std::string_view bytes = "!~\x18\x19\x85";
  session.send_bytes(bytes.substr(arguments.choice(0).index, 1));
}

void send_override(Session& session, const Arguments& arguments) {
  const std::size_t first = arguments.chose(0, "feed") ? 0x90 : 0x99;
  session.send_bytes(std::string(1, static_cast<char>(first + arguments.choice(1).index)));
}

void send_rapid_override(Session& session, const Arguments& arguments) {
  session.send_bytes(std::string(1, static_cast<char>(0x95 + arguments.choice(0).index)));
}

void reconnect(Session& session, const Arguments& /*arguments*/) {
  session.disconnect();
  session.connect();
}

void connect_from_outside(Session& session, const Arguments& /*arguments*/) {
  session.disconnect();
  session.heard().note_connected();
  session.target().simulator()->connect("192.0.2.1", false);
  session.heard().greeted = true;
}

void request(Session& session, const Arguments& arguments) {
  const std::string& text = arguments.text(0);
  if (text.starts_with("jog") || text.starts_with("home") || text.starts_with("tray")) {
    session.heard().note_position_lost({"a request on the controller port"});
  }
  session.send_port(text + '\n');
}

void type_on_port(Session& session, const Arguments& arguments) {
  session.heard().note_position_lost({"requests that were typed", true});
  session.send_port(arguments.text(0));
}

void disconnect_port(Session& session, const Arguments& /*arguments*/) {
  session.heard().port_connected = false;
  session.target().disconnect(Link::port);
}

constexpr auto sender_table = std::to_array<Step>({
    {"send job <text>", send},  // The loader has put the file's lines in place of its name.
    {"send <count> times every <time> <lines>", send_slowly},
    {"send <count> times <lines>", send_repeatedly},
    {"send <lines>", send},
    {"run <lines>", send_and_rest},
    {"type <count> times <text>", type_repeatedly},
    {"type <text>",
     [](Session& session, const Arguments& arguments) { type_bytes(session, arguments.text(0)); }},
    {"realtime hold|resume|reset|stop|jog-cancel", send_realtime},
    {"override feed|power 100|+10|-10|+1|-1", send_override},
    {"override rapid 100|50|25", send_rapid_override},
    {"connect", [](Session& session, const Arguments&) { session.connect(); }},
    {"connect from outside", connect_from_outside, can::virtual_time},
    {"disconnect", [](Session& session, const Arguments&) { session.disconnect(); }},
    {"reconnect", reconnect},
    {"port connect", [](Session& session, const Arguments&) { session.connect_port(); }, can::port},
    {"port disconnect", disconnect_port, can::port},
    {"port type <text>", type_on_port, can::port},
    {"port <rest>", request, can::port},
    {"wait <time>", [](Session& session, const Arguments& arguments) { session.sleep(arguments.time(0)); }},
    {"remember position",
     [](Session& session, const Arguments&) { session.remembered_position = session.position(); }},
    {"section <text>",
     [](Session& session, const Arguments& arguments) { session.begin_section(arguments.text(0)); }, 0,
     Step::Kind::staging},
});

}  // namespace

std::span<const Step> sender_steps() { return sender_table; }

}  // namespace gfpulse::drill
