#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "bench/sim/sender.hpp"

namespace gfpulse::drill {

// The lines of one connection: those waiting for room, and those waiting for their answer.
class Conversation {
 public:
  // Keeps a view of the line.
  void queue(std::string_view line) { queued_.push_back(line); }

  // Moves the next queued line into the output, if there is room for it.
  std::optional<std::string_view> admit();
  std::string take_output() { return std::exchange(sender_.output(), {}); }

  std::optional<text::Line> take_answered() { return sender_.take_answered(); }
  std::optional<std::string_view> oldest() const {
    return sender_.in_flight().empty() ? std::nullopt : std::optional(sender_.in_flight().front().text);
  }
  bool has_jog_in_flight() const;
  void drop_queued() { queued_.clear(); }

  std::size_t unanswered() const { return queued_.size() + sender_.in_flight().size(); }

 private:
  std::deque<std::string_view> queued_;
  sim::Sender sender_;
};

}  // namespace gfpulse::drill
