#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "bench/drill/phrases/vocabulary.hpp"
#include "bench/drill/session/session.hpp"
#include "sink/pulse/tally.hpp"

// Conditions on the stream in time.
namespace gfpulse::drill {
namespace {

using Stands = std::span<const Stand>;

constexpr std::chrono::milliseconds shortest_stop{100};
constexpr std::chrono::milliseconds edge_of_a_stop{25};

Observation counted(std::int64_t value, Range range) { return measured(static_cast<double>(value), range); }

bool is_step(const Stand& stand) { return stand.step != pulse::dark; }
bool has_fire(const Stand& stand) { return stand.fire_ticks > 0; }

pulse::Tally tally_of(Session& session) { return pulse::tally(session.section().bytes()); }

Observation is_without_fire(Session& session, const Arguments& /*arguments*/) {
  const Ticks ticks = tally_of(session).fire_ticks;
  return {ticks == 0, fmt::format("{} ticks fire", ticks)};
}

Observation is_without_steps(Session& session, const Arguments& /*arguments*/) {
  const Steps steps = tally_of(session).total_steps;
  return {steps == Steps{},
          fmt::format("{} X, {} Y and {} Z steps", steps[x_axis], steps[y_axis], steps[z_axis])};
}

Observation fire_ticks_are(Session& session, const Arguments& arguments) {
  return counted(tally_of(session).fire_ticks, arguments.range(0));
}

Observation steps_are(Session& session, const Arguments& arguments) {
  const pulse::Tally tally = tally_of(session);
  const Steps& steps = arguments.chose(0, "net") ? tally.net_steps : tally.total_steps;
  return counted(steps[arguments.axis(1)], arguments.range(2));
}

Observation bytes_are(Session& session, const Arguments& arguments) {
  const pulse::Tally tally = tally_of(session);
  return counted(tally.power_bytes + (arguments.chose(0, "all") ? tally.ticks : 0), arguments.range(1));
}

Observation burst_is(Session& session, const Arguments& arguments) {
  std::vector<Ticks> ticks;
  for (const Stand& stand : session.section().view().stands) {
    if (pulse::motion_of(stand.step, arguments.axis(0)) != 0) {
      ticks.push_back(stand.first_tick);
    }
  }
  std::int64_t most = 0;
  for (auto first = ticks.begin(), last = ticks.begin(); last != ticks.end(); ++last) {
    while (*last - *first >= std::max<Ticks>(arguments.count(1), 1)) {
      ++first;
    }
    most = std::max<std::int64_t>(most, last - first + 1);
  }
  return counted(most, arguments.range(2));
}

Observation motion_time_is(Session& session, const Arguments& arguments) {
  const View view = session.section().view();
  const auto first = std::ranges::find_if(view.stands, is_step);
  const Ticks ticks =
      first == view.stands.end()
          ? 0
          : std::find_if(view.stands.rbegin(), view.stands.rend(), is_step)->first_tick - first->first_tick;
  return measured(to_seconds(view.setup.mechanics.tick_rate.time_of(ticks)), arguments.range(0));
}

Observation pulses_are(Session& session, const Arguments& arguments) {
  std::vector<Ticks> widths{0};
  for (const pulse::Byte byte : session.section().bytes()) {
    if (pulse::fires(byte)) {
      ++widths.back();
    } else if (!pulse::is_power(byte) && widths.back() > 0) {
      widths.push_back(0);
    }
  }
  // The last pulse is left out, since the end of the cut may have shortened it.
  widths.resize(widths.size() - std::min<std::size_t>(widths.size(), widths.back() == 0 ? 2 : 1));
  if (widths.empty()) {
    return {false, "there are fewer than two pulses"};
  }
  const auto [shortest, longest] = std::ranges::minmax(widths);
  const Range range = arguments.range(0);
  return {range.contains(static_cast<double>(shortest)) && range.contains(static_cast<double>(longest)),
          fmt::format("they are {} to {} ticks", shortest, longest)};
}

// The indexes of the stands where the head stopped. The last one counts too, however short.
std::vector<std::size_t> stops_in(const View& view) {
  const Ticks shortest = view.setup.mechanics.tick_rate.ticks_in(shortest_stop);
  std::vector<std::size_t> stops;
  for (auto step = std::ranges::find_if(view.stands, is_step); step != view.stands.end();) {
    const auto next = std::find_if(step + 1, view.stands.end(), is_step);
    if (next == view.stands.end() || next->first_tick - step->first_tick >= shortest) {
      stops.push_back(static_cast<std::size_t>(step - view.stands.begin()));
    }
    step = next;
  }
  return stops;
}

Observation stops_are(Session& session, const Arguments& arguments) {
  return counted(std::ssize(stops_in(session.section().view())), arguments.range(0));
}

// The stands on one side of a stop, and the tick of the step at its edge.
struct Side {
  Stands stands;
  Ticks edge;
  bool before;
};

std::optional<Side> side_of_stop(const View& view, const Arguments& arguments) {
  const std::vector<std::size_t> stops = stops_in(view);
  const auto number = static_cast<std::size_t>(arguments.count(1));
  if (number < 1 || number > stops.size()) {
    return std::nullopt;
  }
  const std::size_t stop = stops[number - 1];
  if (arguments.chose(0, "before")) {
    return Side{view.stands.first(stop), view.stands[stop].first_tick, true};
  }
  const Stands after{std::ranges::find_if(view.stands.subspan(stop + 1), is_step), view.stands.end()};
  return after.empty() ? std::nullopt : std::optional(Side{after, after.front().first_tick, false});
}

Observation fire_at_stop_is(Session& session, const Arguments& arguments) {
  const View view = session.section().view();
  const auto side = side_of_stop(view, arguments);
  if (!side) {
    return {false, "the head has not moved there"};
  }
  const Ticks reach = view.setup.mechanics.tick_rate.ticks_in(edge_of_a_stop);
  Ticks ticks = 0;
  for (const Stand& stand : side->stands) {
    ticks += std::abs(stand.first_tick - side->edge) <= reach ? stand.fire_ticks : 0;
  }
  return counted(ticks, arguments.range(2));
}

Observation darkness_at_stop_is(Session& session, const Arguments& arguments) {
  const View view = session.section().view();
  const auto side = side_of_stop(view, arguments);
  if (!side || std::ranges::none_of(side->stands, has_fire)) {
    return {false, side ? "there is no FIRE on that side" : "the head has not moved there"};
  }
  const Stands stands = side->stands;
  const Ticks ticks = side->before
                          ? side->edge - std::find_if(stands.rbegin(), stands.rend(), has_fire)->last_fire
                          : std::ranges::find_if(stands, has_fire)->first_fire - side->edge;
  return measured(to_seconds(view.setup.mechanics.tick_rate.time_of(ticks)), arguments.range(2));
}

// From the first step to the last.
std::vector<pulse::Byte> motion_ticks(pulse::Bytes bytes) {
  const auto first = std::ranges::find_if(bytes, pulse::steps);
  const auto last = std::find_if(bytes.rbegin(), bytes.rend(), pulse::steps).base();
  std::vector<pulse::Byte> ticks;
  std::remove_copy_if(first, std::max(first, last), std::back_inserter(ticks), pulse::is_power);
  return ticks;
}

// The ticks of this section must be those of the named one, except that they may lack these bits.
template <pulse::Byte may_lack>
Observation compare_with_section(Session& session, const Arguments& arguments) {
  const std::vector<pulse::Byte> ours = motion_ticks(session.section().bytes());
  const std::vector<pulse::Byte> theirs = motion_ticks(session.section().bytes_of_earlier(arguments.text(0)));
  const auto [at, other] = std::ranges::mismatch(ours, theirs, [](pulse::Byte mine, pulse::Byte yours) {
    return mine == yours || (mine | may_lack) == yours;
  });
  return {!ours.empty() && at == ours.end() && other == theirs.end(),
          fmt::format("they part {} ticks after the first step; there are {} here and {} there",
                      at - ours.begin(), ours.size(), theirs.size())};
}

constexpr auto stream_table = std::to_array<Condition>({
    {"no fire", is_without_fire, can::stream, Condition::Kind::darkness},
    {"no steps", is_without_steps, can::stream},
    {"fire ticks are <range>", fire_ticks_are, can::stream, Condition::Kind::dose},
    {"net|total X|Y|Z steps are <range>", steps_are, can::stream},
    {"all|power bytes are <range>", bytes_are, can::stream},
    {"most X|Y|Z steps in <count> ticks are <range>", burst_is, can::stream},
    {"motion time is <times>", motion_time_is, can::stream},
    {"pulse ticks are <range>", pulses_are, can::stream, Condition::Kind::light},
    {"stops are <range>", stops_are, can::stream},
    {"fire ticks before|after stop <count> are <range>", fire_at_stop_is, can::stream, Condition::Kind::dose},
    {"dark time before|after stop <count> is <times>", darkness_at_stop_is, can::stream,
     Condition::Kind::light},
    {"same ticks as section <text>", compare_with_section<0>, can::stream},
    {"a mask on section <text>", compare_with_section<pulse::fire_bit>, can::stream,
     Condition::Kind::darkness},
});

}  // namespace

std::span<const Condition> stream_conditions() { return stream_table; }

}  // namespace gfpulse::drill
