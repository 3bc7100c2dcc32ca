#include "bench/drill/session/conversation.hpp"

#include <algorithm>

#include "bench/drill/language/gcode_text.hpp"

namespace gfpulse::drill {

bool Conversation::has_jog_in_flight() const {
  return std::ranges::any_of(sender_.in_flight(), is_jog, &text::Line::text);
}

std::optional<std::string_view> Conversation::admit() {
  if (queued_.empty() || !sender_.has_room(queued_.front().size() + 1)) {
    return std::nullopt;
  }
  const std::string_view line = queued_.front();
  queued_.pop_front();
  sender_.add({0, line});
  return line;
}

}  // namespace gfpulse::drill
