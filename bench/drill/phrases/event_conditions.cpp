#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "bench/drill/phrases/vocabulary.hpp"
#include "bench/drill/session/session.hpp"
#include "controller/text/text.hpp"

// Conditions on what has happened.
namespace gfpulse::drill {
namespace {

// The last few events of a channel, so that a failure shows what came instead.
std::string instead(Session& session, Channel channel) {
  constexpr std::size_t most_shown = 4;
  std::vector<std::string_view> texts;
  const std::span<const Event> events = session.section().events();
  for (auto event = events.rbegin(); event != events.rend() && texts.size() < most_shown; ++event) {
    if (event->channel == channel && event->text != "ok") {
      texts.insert(texts.begin(), event->text);
    }
  }
  return texts.empty() ? "there was none" : fmt::format("the last were: {}", fmt::join(texts, " | "));
}

Event* first_of(std::span<Event> events, const EventPattern& pattern) {
  const auto found = std::ranges::find_if(events, [&](const Event& event) { return pattern.fits(event); });
  return found == events.end() ? nullptr : &*found;
}

Observation happened(Session& session, const Arguments& arguments) {
  for (Event& event : session.section().events()) {
    if (!event.taken && arguments.event(0).fits(event)) {
      event.taken = event.expected = true;
      return {true, event.text};
    }
  }
  return {false, instead(session, arguments.event(0).channel)};
}

Observation never_happened(Session& session, const Arguments& arguments) {
  const Event* event = first_of(session.section().events(), arguments.event(0));
  return {event == nullptr, event != nullptr ? event->text : ""};
}

Observation count_is(Session& session, const Arguments& arguments) {
  double count = 0;
  for (Event& event : session.section().events()) {
    if (arguments.event(0).fits(event)) {
      event.expected = true;
      ++count;
    }
  }
  return measured(count, arguments.range(1));
}

// The first of each, so that a second event that comes too soon is not excused by a later one.
Observation came_in_order(Session& session, const Arguments& arguments) {
  Event* earlier = first_of(session.section().events(), arguments.event(0));
  Event* later = first_of(session.section().events(), arguments.event(1));
  if (earlier == nullptr || later == nullptr) {
    const Channel channel = arguments.event(earlier == nullptr ? 0 : 1).channel;
    return {false, fmt::format("one is missing: {}", instead(session, channel))};
  }
  earlier->expected = later->expected = true;
  return {earlier < later, "they came the other way round"};
}

Observation followed(Session& session, const Arguments& arguments) {
  const std::span<Event> events = session.section().events();
  Event* cause = first_of(events, arguments.event(0));
  Event* effect =
      cause != nullptr ? first_of({cause + 1, events.data() + events.size()}, arguments.event(1)) : nullptr;
  if (effect == nullptr) {
    const Channel channel = arguments.event(cause == nullptr ? 0 : 1).channel;
    return {false, fmt::format("one is missing: {}", instead(session, channel))};
  }
  cause->expected = effect->expected = true;
  const double seconds = to_seconds(effect->at - cause->at);
  return {arguments.values.size() < 3 || arguments.range(2).contains(seconds),
          fmt::format("it came after {:.3f} s", seconds)};
}

Observation number_is(Session& session, const Arguments& arguments) {
  const std::string& label = arguments.text(0);
  const std::span<Event> events = session.section().events();
  const auto event = std::find_if(events.rbegin(), events.rend(), [&](const Event& each) {
    return arguments.event(1).fits(each) && each.text.find(label) != std::string::npos;
  });
  if (event == events.rend()) {
    return {false, instead(session, arguments.event(1).channel)};
  }
  event->expected = true;
  const std::string_view rest = std::string_view(event->text).substr(event->text.find(label) + label.size());
  const auto number = text::to_number(rest.substr(0, rest.find_first_not_of("-.0123456789")));
  return {number && arguments.range(2).contains(*number), event->text};
}

Observation latch_sequence_is(Session& session, const Arguments& arguments) {
  std::vector<std::string> words;
  for (const Event& event : session.section().events()) {
    if (event.channel == Channel::latch && (words.empty() || words.back() != event.text)) {
      words.push_back(event.text);
    }
  }
  return {words == arguments.list(0), fmt::format("it is [{}]", fmt::join(words, " "))};
}

Observation last_is(Session& session, const Arguments& arguments) {
  const std::span<Event> events = session.section().events();
  const auto last = std::find_if(events.rbegin(), events.rend(), [&](const Event& event) {
    return event.channel == arguments.event(0).channel;
  });
  const bool fits = last != events.rend() && arguments.event(0).fits(*last);
  if (fits) {
    last->expected = true;
  }
  return {fits, instead(session, arguments.event(0).channel)};
}

constexpr auto event_table = std::to_array<Condition>({
    {"latch sequence <texts>", latch_sequence_is, can::latch_log},
    {"<event>", happened, 0, Condition::Kind::taking},
    {"no <event>", never_happened},
    {"last <event>", last_is},
    {"count of <event> is <range>", count_is},
    {"<event> before <event>", came_in_order},
    {"<event> then <event>", followed},
    {"<event> then <event> after <times>", followed},
    {"number after <text> in <event> is <range>", number_is},
});

}  // namespace

std::span<const Condition> event_conditions() { return event_table; }

}  // namespace gfpulse::drill
